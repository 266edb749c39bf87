//! A page's address: what it asks for, and links to its neighbours.

use std::fmt::{self, Display};

/// No page has more than a few parameters, and every link on it repeats them.
const MOST_PARAMETERS: usize = 16;
const QUOTES: [char; 2] = ['"', '\''];

/// A path with its parameters. It displays as an address.
#[derive(Clone)]
pub struct Query {
    path: String,
    /// Names with their values.
    parameters: Vec<(String, String)>,
}

impl Query {
    /// An address without parameters.
    pub fn new(path: &str) -> Self {
        Self { path: path.into(), parameters: Vec::new() }
    }

    /// Whatever follows a `#` is left out.
    pub fn parse(address: &str) -> Self {
        let (address, _fragment) = address.split_once('#').unwrap_or((address, ""));
        let (path, parameters) = address.split_once('?').unwrap_or((address, ""));
        let parameters = form_urlencoded::parse(parameters.as_bytes()).into_owned();
        Self { path: path.into(), parameters: parameters.take(MOST_PARAMETERS).collect() }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// A value without the spaces and quotes around it. An empty one counts as absent, since a form
    /// sends its empty boxes too.
    pub fn get(&self, name: &str) -> Option<&str> {
        let value = unquoted(self.typed(name).trim());
        if value.is_empty() { None } else { Some(value) }
    }

    /// A value just as it was typed, for a form's box to show again.
    pub fn typed(&self, name: &str) -> &str {
        let parameter = self.parameters.iter().find(|(key, _)| key == name);
        parameter.map_or("", |(_, value)| value)
    }

    /// As [`get`](Self::get), but an absent value is empty.
    pub fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    /// The same address with one value set, as its last. Empty values are left out.
    pub fn with(&self, name: &str, value: impl Display) -> Self {
        let mut query = self.without(name);
        query.parameters.push((name.into(), value.to_string()));
        query.parameters.retain(|(_, value)| !value.is_empty());
        query
    }

    /// The same address with this parameter, if there is a value for it.
    pub fn with_if_given(&self, name: &str, value: Option<&str>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self.clone(),
        }
    }

    /// The same address without this parameter.
    pub fn without(&self, name: &str) -> Self {
        let mut query = self.clone();
        query.parameters.retain(|(key, _)| key != name);
        query
    }

    /// The same address with these parameters only.
    pub fn only(&self, names: &[&str]) -> Self {
        let mut query = Self::new(&self.path);
        for name in names {
            query = query.with(name, self.text(name));
        }
        query
    }
}

/// Quotes inside the text show that it holds several values, and then those at its ends stay too.
fn unquoted(text: &str) -> &str {
    let inside = text.trim_matches(QUOTES);
    if inside.contains(QUOTES) { text } else { inside }
}

impl Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut encoder = form_urlencoded::Serializer::new(String::new());
        encoder.extend_pairs(&self.parameters);
        write!(f, "{}?{}", self.path, encoder.finish())
    }
}
