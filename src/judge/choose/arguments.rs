//! Which of a case's values each of a function's parameters takes.
//!
//! An *order* gives the column of the value for each argument. The text is column 0.

use crate::judge::outline::{Function, Parameter};
use crate::judge::problem::{Problem, value_names};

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
    function.parameters.iter().flatten().any(|parameter| column_named::<P>(&parameter.name) == Some(0))
}

/// Numbers that have the statement's own names go by those, and others by their places. A further name
/// for a value, such as `length`, may mean something else to the author, so then both are tried.
pub(super) fn orders<P: Problem>(function: &Function) -> Orders {
    let none = Orders { orders: Vec::new(), is_certain: false };
    let Some(parameters) = &function.parameters else { return none };
    let values = P::FORMAT.columns.len();
    let required = parameters.iter().filter(|parameter| !parameter.is_optional).count();
    let filled = &parameters[..required.max(values).min(parameters.len())];

    // A further parameter with a default, such as a memo, may stand where a missing T would.
    let by_name = by_name::<P>(filled).or_else(|| by_name::<P>(&parameters[..required]));
    let by_place = by_place::<P>(filled);
    match (by_name, by_place) {
        (Some(named), _) if has_statements_names::<P>(parameters, &named) => {
            Orders { orders: vec![named], is_certain: true }
        }
        (Some(named), Some(placed)) if named != placed => {
            Orders { orders: vec![named, placed], is_certain: false }
        }
        (Some(named), _) => Orders { orders: vec![named], is_certain: true },
        (None, Some(placed)) => Orders { is_certain: placed.len() == values, orders: vec![placed] },
        (None, None) => none,
    }
}

fn column_named<P: Problem>(name: &str) -> Option<usize> {
    P::FORMAT.columns.iter().position(|names| names.iter().any(|known| known.eq_ignore_ascii_case(name)))
}

/// The order in which each number goes to the parameter of its name, and the text to the one left.
fn by_name<P: Problem>(parameters: &[Parameter]) -> Option<Vec<usize>> {
    let order = parameters.iter().map(|parameter| column_named::<P>(&parameter.name).unwrap_or(0)).collect();
    checked::<P>(order, parameters)
}

/// The order in which the numbers come as in the statement, before or after the text.
fn by_place<P: Problem>(parameters: &[Parameter]) -> Option<Vec<usize>> {
    let mut order: Vec<usize> = (1..P::FORMAT.columns.len()).collect();
    if parameters.len() == order.len() {
        order.retain(|&column| Some(column) != P::STATEMENT.optional_column);
    }
    let typed_as_text = parameters.iter().position(|parameter| parameter.is_text == Some(true));
    let named_as_text = parameters.iter().position(|parameter| column_named::<P>(&parameter.name) == Some(0));
    let text_place = typed_as_text.or(named_as_text).unwrap_or(0);
    order.insert(text_place.min(order.len()), 0);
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
        if parameter.is_text.is_some_and(|is_text| is_text != (column == 0)) {
            return None;
        }
    }
    Some(order)
}

fn has_statements_names<P: Problem>(parameters: &[Parameter], order: &[usize]) -> bool {
    let names = value_names::<P>();
    let mut pairs = parameters.iter().zip(order);
    pairs.all(|(parameter, &column)| column == 0 || parameter.name.eq_ignore_ascii_case(names[column]))
}
