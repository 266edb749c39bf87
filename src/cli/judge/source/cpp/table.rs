//! Writes the C++ that follows a solution: a table with entries for each of its functions.
//!
//! An entry's call is a template, so one that does not compile is only left empty.

use crate::cli::judge::source::definitions::{Definition, Definitions};

/// The types that the table shares with `runtime.cpp`.
pub(super) const ENTRY_HEADER: &str = include_str!("../../../../../drivers/cpp/entry.h");
/// Each function has an entry for each of these numbers of arguments, as `runtime.cpp` expects.
const ARGUMENT_COUNTS: [usize; 3] = [2, 3, 4];

pub(super) fn is_main(definition: &Definition) -> bool {
    definition.name.text == "main" && definition.scope.is_empty()
}

/// Whether a call can be written that either compiles or fails quietly.
///
/// A template would be instantiated with arguments that it was not meant for, and a nested class may be
/// private. Both are errors that cannot be caught.
pub(super) fn can_name(definition: &Definition, definitions: &Definitions) -> bool {
    let has_auto_parameter =
        definition.parameters.iter().copied().flatten().any(|token| token.text == "auto");
    let is_constructor = definition.scope.last() == Some(&definition.name.text);
    let is_special = is_constructor || is_main(definition) || definition.name.text == "operator";
    let namespaces = definition.scope.split_last().map_or(&[][..], |(_, outer)| outer);
    let is_nested = namespaces.iter().any(|name| !definitions.namespaces.contains(name));
    !(definition.is_template || has_auto_parameter || is_special || is_nested)
}

/// `has_strings` says whether the solution has a declaration of `std::string`.
pub(super) fn write(
    definitions: &Definitions,
    is_candidate: impl Fn(&Definition) -> bool,
    has_strings: bool,
) -> String {
    let string = if has_strings { "std::basic_string<char>" } else { "char *" };
    let mut code = format!("\n# 1 \"stripwise's driver\"\ntypedef {string} stripwise_string;\n");
    code += ENTRY_HEADER;
    code += include_str!("../../../../../drivers/cpp/calls.h");
    let mut entries = String::new();
    for (index, definition) in definitions.functions.iter().enumerate() {
        let is_candidate = is_candidate(definition);
        if is_candidate {
            code += &caller(index, definition, definitions);
        }
        for arguments in ARGUMENT_COUNTS {
            if is_candidate && arguments <= definition.parameters.len() {
                let places: Vec<String> = (0..arguments).map(|place| place.to_string()).collect();
                entries +=
                    &format!("    stripwise::entry<stripwise_caller_{index}, {}>(),\n", places.join(", "));
            } else {
                entries += "    {-1, nullptr},\n";
            }
        }
    }
    let count = definitions.functions.len();
    code +=
        &format!("static const stripwise_entry stripwise_entries[] = {{\n{entries}    {{-1, nullptr}}}};\n");
    code += &format!("static const bool stripwise_served = stripwise_serve(stripwise_entries, {count});\n");
    if !definitions.functions.iter().any(is_main) {
        code += "int main() { return 1; }\n";
    }
    code
}

/// A struct whose `call` passes its arguments on to the function, and writes the result.
fn caller(index: usize, definition: &Definition, definitions: &Definitions) -> String {
    let name = definition.name.text;
    let scope: String = definition.scope.iter().map(|name| format!("::{name}")).collect();
    let is_method = definition.scope.last().is_some_and(|last| !definitions.namespaces.contains(last));
    let mut parameters = String::from("class... Arguments");
    let mut function = format!("{scope}::{name}");
    if is_method {
        parameters = format!("class Class = {scope}, {parameters}");
        function = format!("stripwise::instance<Class>(new Class())->{name}");
    }
    let call = format!("stripwise::put({function}(arguments...), stripwise::rank<3>())");
    format!(
        "struct stripwise_caller_{index} {{\n    template <{parameters}>\n    \
         static auto call(Arguments &...arguments) -> decltype({call}) {{ {call}; }}\n}};\n"
    )
}
