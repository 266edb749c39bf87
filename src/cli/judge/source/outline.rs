//! The functions of a source file, found without parsing it in full.

use std::collections::HashSet;
use std::ops::Range;

use regex_lite::{Captures, Regex};

use super::language::Syntax;

pub struct Outline<'a> {
    syntax: &'a Syntax,
    /// The source, with spaces for its comments and literals.
    code: String,
    /// Those that are not inside another.
    pub functions: Vec<Function>,
}

#[derive(Clone, PartialEq)]
pub struct Function {
    /// The classes and namespaces around it, the outermost first.
    pub scopes: Vec<String>,
    pub is_method: bool,
    pub is_void: bool,
    pub name: String,
    pub parameters: Vec<Parameter>,
    body: Range<usize>,
}

#[derive(Clone, PartialEq)]
pub struct Parameter {
    pub name: String,
    /// Whether its type is one of text, if it has a type.
    pub is_text: Option<bool>,
    pub has_default: bool,
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("every language's syntax is valid")
}

impl<'a> Outline<'a> {
    pub fn new(source: &str, syntax: &'a Syntax) -> Self {
        let code = regex(syntax.noise).replace_all(source, " ").into_owned();
        let mut outline = Self { syntax, code, functions: Vec::new() };
        outline.functions = outline.find_functions();
        outline
    }

    fn find_functions(&self) -> Vec<Function> {
        let (scope, parameter) = (regex(self.syntax.scope), regex(self.syntax.parameter));
        let scopes: Vec<_> = scope.captures_iter(&self.code).map(|head| (self.block(&head), head)).collect();
        let mut functions: Vec<Function> = Vec::new();
        for head in regex(self.syntax.function).captures_iter(&self.code) {
            let body = self.block(&head);
            if functions.last().is_some_and(|outer| outer.body.contains(&body.start)) {
                continue;
            }
            let around = scopes.iter().filter(|(block, _)| block.contains(&body.start));
            let around =
                around.filter_map(|(_, head)| Some(head.name("class").or(head.name("space"))?.as_str()));
            // C++ may define a method outside its class.
            let mut path: Vec<String> = around.chain(head["name"].split("::")).map(String::from).collect();
            let name = path.pop().unwrap_or_default();
            let is_class = |name: &String| {
                scopes.iter().any(|(_, head)| head.name("class").is_some_and(|class| class.as_str() == name))
            };
            let parameters = listed(&head["parameters"]).filter_map(|text| {
                let parts =
                    parameter.captures(text).filter(|parts| !matches!(&parts["name"], "self" | "cls"))?;
                let is_text = parts.name("type").map(|kind| {
                    let kind = kind.as_str().to_lowercase();
                    kind.contains("str") || kind.contains("char")
                });
                Some(Parameter { name: parts["name"].into(), is_text, has_default: &parts["default"] == "=" })
            });
            let (is_method, parameters) = (path.last().is_some_and(is_class), parameters.collect());
            let is_void = head.name("void").is_some();
            functions.push(Function { scopes: path, is_method, is_void, name, parameters, body });
        }
        functions
    }

    /// The block that follows a head.
    fn block(&self, head: &Captures) -> Range<usize> {
        let head = head.get(0).map_or(0..0, |whole| whole.range());
        let rest = &self.code[head.end..];
        let length = if self.syntax.is_indented {
            let indent = |line: &str| line.len() - line.trim_start().len();
            let own = indent(&self.code[self.code[..head.start].rfind('\n').map_or(0, |at| at + 1)..]);
            let lines = rest.split_inclusive('\n').enumerate();
            let inside =
                lines.take_while(|&(at, line)| at == 0 || line.trim().is_empty() || indent(line) > own);
            inside.map(|(_, line)| line.len()).sum()
        } else {
            let mut depth = 1;
            let closes = |symbol| {
                depth += i32::from(symbol == '{') - i32::from(symbol == '}');
                depth == 0
            };
            rest.find(closes).unwrap_or(rest.len())
        };
        head.end..head.end + length
    }

    pub fn has(&self, pattern: &str) -> bool {
        regex(pattern).is_match(&self.code)
    }

    /// The first group of the first match that is in no braces.
    pub fn outermost(&self, pattern: &str) -> Option<&str> {
        let is_outside =
            |at: usize| self.code[..at].matches('{').count() == self.code[..at].matches('}').count();
        let pattern = regex(pattern);
        let mut groups = pattern.captures_iter(&self.code).filter_map(|found| found.get(1));
        groups.find(|group| is_outside(group.start())).map(|group| group.as_str())
    }

    /// Whether a function returns a value somewhere. A literal has left a space.
    pub fn returns(&self, function: &Function) -> bool {
        regex(r"\breturn[ (]").is_match(&self.code[function.body.clone()])
    }

    /// Whether `caller` names `callee`, itself or through other functions.
    pub fn reaches(&self, caller: &Function, callee: &Function) -> bool {
        let (mut open, mut named) = (vec![caller], HashSet::new());
        while let Some(function) = open.pop() {
            let words = self.code[function.body.clone()].split(|at: char| !at.is_alphanumeric() && at != '_');
            for word in words.filter(|&word| named.insert(word)) {
                open.extend(self.functions.iter().filter(|function| function.name == word));
            }
        }
        named.contains(&*callee.name)
    }
}

/// The items of a list, whose own commas are in brackets.
fn listed(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let separates = move |symbol| {
        depth += i32::from("<[({".contains(symbol)) - i32::from(">])}".contains(symbol));
        symbol == ',' && depth == 0
    };
    list.split(separates).map(str::trim)
}
