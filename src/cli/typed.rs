//! A case that is typed as a command's arguments.

use std::path::Path;

use super::failure::Failure;
use crate::question::Question;
use crate::read::{Format, pasted};

/// The case that the arguments give, if there are any.
pub fn typed_case<Q: Question>(question: &Q, arguments: &[String]) -> Result<Option<Q::Case>, Failure> {
    match arguments {
        [] => Ok(None),
        [name] if name.contains('.') && Path::new(name).is_file() => {
            Err(Failure::input(format_args!("{name} is a file; give it as --input {name}")))
        }
        _ => {
            let values = typed(Q::FORMAT, arguments)?;
            Ok(Some(question.parse(&values.each_ref().map(String::as_str))?))
        }
    }
}

/// The values that the arguments give, by column. Those that they lack are empty.
pub fn typed(format: Format, arguments: &[String]) -> Result<[String; 5], Failure> {
    Ok(pasted(format, &arguments.join(" "))?)
}
