//! Which of a case's values each of a function's parameters takes.
//!
//! An *order* gives the column of the value for each argument.

use crate::judge::outline::{Function, Parameter};
use crate::judge::problem::{Problem, value_names};
use crate::read::SUBJECT;

/// The orders that a function's parameters allow, the likeliest first.
pub(super) struct Orders {
    pub orders: Vec<Vec<usize>>,
    /// Whether the first is beyond doubt. Otherwise an order counts only if it gets the samples right.
    pub is_certain: bool,
}

pub(super) fn takes_a_case<P: Problem>(function: &Function) -> bool {
    !orders::<P>(function).orders.is_empty()
}

/// Whether a parameter has one of the names of a case's text.
pub(super) fn names_the_text<P: Problem>(function: &Function) -> bool {
    function.parameters.iter().flatten().any(|parameter| column_of::<P>(parameter) == Some(SUBJECT))
}

/// If every number has the statement's own name, the names decide. Any other name may mean something else
/// to the author, as `n` or `length` does, so then both the names and the places are tried.
pub(super) fn orders<P: Problem>(function: &Function) -> Orders {
    let parameters = function.parameters.as_deref().unwrap_or_default();
    let values = P::FORMAT.columns.len();
    let required = parameters.iter().filter(|parameter| !parameter.is_optional).count();

    let mut orders = Vec::new();
    // A parameter with a default may be one of the case's values, or something else such as a memo.
    for count in required..=values.min(parameters.len()) {
        let filled = &parameters[..count];
        let by_name = by_name::<P>(filled);
        if let Some(order) = &by_name
            && has_statements_names::<P>(filled, order)
        {
            return Orders { orders: vec![order.clone()], is_certain: true };
        }
        for order in [by_name, by_place::<P>(filled)].into_iter().flatten() {
            if !orders.contains(&order) {
                orders.push(order);
            }
        }
    }
    // Without T, only names can show that the other numbers are the ones that are meant.
    let is_certain = match orders.as_slice() {
        [only] => only.len() == values || has_known_names::<P>(parameters, only),
        _ => false,
    };
    Orders { orders, is_certain }
}

/// The column that a parameter's name stands for.
fn column_of<P: Problem>(parameter: &Parameter) -> Option<usize> {
    let is_its_name = |name: &&str| name.eq_ignore_ascii_case(&parameter.name);
    P::FORMAT.columns.iter().position(|names| names.iter().any(is_its_name))
}

/// The parameter whose type or name shows that it takes the text.
fn place_of_text<P: Problem>(parameters: &[Parameter]) -> Option<usize> {
    let by_type = parameters.iter().position(|parameter| parameter.is_text == Some(true));
    let by_name = parameters.iter().position(|parameter| column_of::<P>(parameter) == Some(SUBJECT));
    by_type.or(by_name)
}

/// The columns of the numbers that a function with so many parameters takes, in the statement's order.
fn number_columns<P: Problem>(parameters: usize) -> Vec<usize> {
    let mut columns: Vec<usize> = (SUBJECT + 1..P::FORMAT.columns.len()).collect();
    if parameters < P::FORMAT.columns.len() {
        columns.retain(|&column| Some(column) != P::STATEMENT.optional_column);
    }
    columns
}

/// The order in which each value goes to the parameter of its name. The others take what is left, in turn.
fn by_name<P: Problem>(parameters: &[Parameter]) -> Option<Vec<usize>> {
    let mut named: Vec<Option<usize>> = parameters.iter().map(column_of::<P>).collect();
    if let Some(place) = place_of_text::<P>(parameters) {
        named[place] = Some(SUBJECT);
    }
    let columns = [SUBJECT].into_iter().chain(number_columns::<P>(parameters.len()));
    let mut left = columns.filter(|&column| !named.contains(&Some(column)));
    let order = named.iter().map(|column| column.or_else(|| left.next())).collect::<Option<_>>()?;
    checked::<P>(order, parameters)
}

/// The order in which the numbers come as in the statement, before or after the text.
fn by_place<P: Problem>(parameters: &[Parameter]) -> Option<Vec<usize>> {
    let mut order = number_columns::<P>(parameters.len());
    let place = place_of_text::<P>(parameters).unwrap_or(0);
    order.insert(place.min(order.len()), SUBJECT);
    checked::<P>(order, parameters)
}

/// The order, if it has each value that is needed once, and suits the parameters' types.
fn checked<P: Problem>(order: Vec<usize>, parameters: &[Parameter]) -> Option<Vec<usize>> {
    if order.len() != parameters.len() {
        return None;
    }
    for column in 0..P::FORMAT.columns.len() {
        let times = order.iter().filter(|&&other| other == column).count();
        let is_optional = Some(column) == P::STATEMENT.optional_column;
        if times > 1 || (times == 0 && !is_optional) {
            return None;
        }
    }
    for (parameter, &column) in parameters.iter().zip(&order) {
        if parameter.is_text.is_some_and(|is_text| is_text != (column == SUBJECT)) {
            return None;
        }
    }
    Some(order)
}

fn has_statements_names<P: Problem>(parameters: &[Parameter], order: &[usize]) -> bool {
    let names = value_names::<P>();
    let mut pairs = parameters.iter().zip(order);
    pairs.all(|(parameter, &column)| column == SUBJECT || parameter.name.eq_ignore_ascii_case(names[column]))
}

fn has_known_names<P: Problem>(parameters: &[Parameter], order: &[usize]) -> bool {
    let mut pairs = parameters.iter().zip(order);
    pairs.all(|(parameter, &column)| column == SUBJECT || column_of::<P>(parameter) == Some(column))
}
