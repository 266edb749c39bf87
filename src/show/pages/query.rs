//! A page's address: what it asks for, and links to its neighbours.

use std::fmt::{self, Display};

use maud::{Markup, html};

#[derive(Clone)]
pub struct Query {
    path: String,
    pairs: Vec<(String, String)>,
}

impl Query {
    pub fn parse(url: &str) -> Self {
        let url = url.split_once('#').map_or(url, |(url, _)| url);
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        // No page has more than a few parameters, and every link on it repeats them.
        Self {
            path: path.into(),
            pairs: form_urlencoded::parse(query.as_bytes())
                .take(16)
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
        }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// A value without the spaces and quotes around it, or the empty string.
    pub fn get(&self, name: &str) -> &str {
        let value = self.pairs.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value.trim());
        let bare = value.trim_matches(['"', '\'']);
        if bare.contains(['"', '\'']) { value } else { bare }
    }

    /// A form's field that hands a value on unseen.
    pub fn kept(&self, name: &str) -> Markup {
        html! { @if !self.get(name).is_empty() { input type="hidden" name=(name) value=(self.get(name)); } }
    }

    /// The same address with one value replaced, unless the new one is empty.
    pub fn with_some(&self, name: &str, value: &str) -> Self {
        if value.is_empty() { self.clone() } else { self.with(name, value) }
    }

    /// The same address with one value set, or left out if it is empty.
    pub fn with(&self, name: &str, value: impl Display) -> Self {
        let others = self.pairs.iter().filter(|(key, _)| key != name).cloned();
        let pairs = others.chain([(name.into(), value.to_string())]).filter(|(_, value)| !value.is_empty());
        Self { path: self.path.clone(), pairs: pairs.collect() }
    }

    /// The same address with these parameters only.
    pub fn only(&self, names: &[&str]) -> Self {
        names.iter().fold(Self::parse(&self.path), |query, name| query.with(name, self.get(name)))
    }
}

impl Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}?{}",
            self.path,
            form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.pairs).finish()
        )
    }
}
