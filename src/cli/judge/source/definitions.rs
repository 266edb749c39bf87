//! Lists the classes and functions that C++ or Java code defines, by its braces.
//!
//! This only finds names. Whether a function can take a case is left to the compiler or to reflection.

use super::tokens::Token;

const CLASS_KEYWORDS: [&str; 6] = ["class", "struct", "union", "interface", "enum", "record"];
/// These take brackets too, but name no function.
const NOT_FUNCTIONS: [&str; 5] = ["__attribute__", "__declspec", "decltype", "alignas", "requires"];

#[derive(Default)]
pub(super) struct Definitions<'a> {
    pub classes: Vec<Class<'a>>,
    pub namespaces: Vec<&'a str>,
    pub functions: Vec<Definition<'a>>,
}

pub(super) struct Class<'a> {
    pub name: &'a str,
    pub is_top_level: bool,
    pub is_public: bool,
}

/// A function with its body, or a variable that holds a lambda.
pub(super) struct Definition<'a> {
    /// The namespaces and classes that it belongs to, the outermost first.
    pub scope: Vec<&'a str>,
    pub name: Token<'a>,
    /// The tokens of each parameter.
    pub parameters: Vec<&'a [Token<'a>]>,
    /// Whether it or a class around it is a template.
    pub is_template: bool,
    pub body: &'a [Token<'a>],
}

impl<'a> Definitions<'a> {
    pub fn of(tokens: &'a [Token<'a>]) -> Self {
        let mut definitions = Self::default();
        definitions.read_scope(tokens, &[], false);
        definitions
    }

    /// Reads what stands in a file, a namespace or a class: *heads*, each up to a `;` or a block.
    fn read_scope(&mut self, tokens: &'a [Token<'a>], scope: &[&'a str], is_template: bool) {
        let mut head_start = 0;
        let mut at = 0;
        while at < tokens.len() {
            match tokens[at].text {
                "(" | "[" => at = closing(tokens, at),
                ";" => head_start = at + 1,
                "{" => {
                    let end = closing(tokens, at);
                    self.read_block(&tokens[head_start..at], &tokens[at + 1..end], scope, is_template);
                    at = end;
                    head_start = end + 1;
                }
                _ => {}
            }
            at += 1;
        }
    }

    fn read_block(
        &mut self,
        head: &'a [Token<'a>],
        body: &'a [Token<'a>],
        scope: &[&'a str],
        is_in_template: bool,
    ) {
        let is_template = is_in_template || position(head, "template").is_some();
        if let Some(at) = position(head, "namespace") {
            let names: Vec<&str> =
                head[at + 1..].iter().filter(|token| token.is_name()).map(|token| token.text).collect();
            self.namespaces.extend(&names);
            self.read_scope(body, &[scope, &names].concat(), is_template);
        } else if matches!(head, [keyword, _language] if keyword.text == "extern") {
            self.read_scope(body, scope, is_template);
        } else if let Some(name) = class_name(head) {
            let is_public = position(head, "public").is_some_and(|at| head[at].offset < name.offset);
            self.classes.push(Class { name: name.text, is_top_level: scope.is_empty(), is_public });
            self.read_scope(body, &[scope, &[name.text]].concat(), is_template);
        } else if let Some((name_at, list_at)) = name_and_parameters(head) {
            let mut scope = scope.to_vec();
            scope.extend(qualifiers(&head[..name_at]));
            // Some compilers let a method be qualified inside its own class.
            scope.dedup();
            let parameters = split_list(&head[list_at + 1..closing(head, list_at)]);
            self.functions.push(Definition { scope, name: head[name_at], parameters, is_template, body });
        }
    }
}

fn position(tokens: &[Token], text: &str) -> Option<usize> {
    tokens.iter().position(|token| token.text == text)
}

/// The place of the bracket that closes the one at `open`, or the end.
pub(super) fn closing(tokens: &[Token], open: usize) -> usize {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate().skip(open) {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth == 1 => return at,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
    }
    tokens.len()
}

/// The name that a head gives a class, unless it is the head of something else.
fn class_name<'a>(head: &[Token<'a>]) -> Option<Token<'a>> {
    let is_keyword = |pair: &[Token]| CLASS_KEYWORDS.contains(&pair[0].text) && pair[1].is_name();
    let at = head.windows(2).rposition(is_keyword)?;
    // A function may return a `struct`, or be a template over a `class`.
    let is_function = head[at].text != "record" && position(&head[at..], "(").is_some();
    if is_function || position(&head[at..], "=").is_some() { None } else { Some(head[at + 1]) }
}

/// The places of a function's name and of the bracket that opens its parameters.
fn name_and_parameters(head: &[Token]) -> Option<(usize, usize)> {
    let mut at = 1;
    while at < head.len() {
        let before = head[at - 1];
        match head[at].text {
            "=" if before.is_name() && head.get(at + 1).is_some_and(|next| next.text == "[") => {
                let list_at = closing(head, at + 1) + 1;
                return (head.get(list_at)?.text == "(").then_some((at - 1, list_at));
            }
            "(" => {
                let is_annotation = at > 1 && head[at - 2].text == "@";
                if before.is_name() && !is_annotation && !NOT_FUNCTIONS.contains(&before.text) {
                    return Some((at - 1, at));
                }
                at = closing(head, at);
            }
            _ => {}
        }
        at += 1;
    }
    None
}

/// The names in a qualifier such as `A::B::` at the end of `tokens`.
fn qualifiers<'a>(mut tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    while let [before @ .., name, colons] = tokens
        && colons.text == "::"
        && name.is_name()
    {
        names.insert(0, name.text);
        tokens = before;
    }
    names
}

/// The items of a list, whose own commas are in brackets of some kind.
fn split_list<'a>(list: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, token) in list.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" | "<" => depth += 1,
            ")" | "]" | "}" | ">" => depth -= 1,
            "," if depth == 0 => {
                items.push(&list[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    if start < list.len() {
        items.push(&list[start..]);
    }
    items
}
