//! A case that is typed as a command's arguments.

use std::path::Path;

use super::failure::Failure;
use crate::question::Question;
use crate::read::{Format, Pasted, pasted};

/// The case that the arguments give, if there are any.
pub fn typed_case<Q: Question>(question: &Q, arguments: &[String]) -> Result<Option<Q::Case>, Failure> {
    match arguments {
        [] => Ok(None),
        [name] if name.contains('.') && Path::new(name).is_file() => {
            Err(Failure::input(format_args!("{name} is a file; give it as --input {name}")))
        }
        _ => Ok(Some(question.parse(&typed(Q::FORMAT, arguments)?.values())?)),
    }
}

/// The values that the arguments give. Some may be missing.
pub fn typed(format: Format, arguments: &[String]) -> Result<Pasted, Failure> {
    Ok(pasted(format, &arguments.join(" "))?)
}
