//! The explorer's pages and the judge, for a browser's workers.

mod practice;
mod runner;
mod verdict;

use stripwise::explorer::{Response, page_budget, route};
use wasm_bindgen::prelude::wasm_bindgen;

/// A document, and the address at which it was found.
#[wasm_bindgen(getter_with_clone)]
pub struct Page {
    pub address: String,
    pub html: String,
}

/// The page that an address leads to, after any redirects.
#[wasm_bindgen]
pub fn page(mut address: String) -> Page {
    loop {
        match route(&address, &page_budget()) {
            Response::Page { html, .. } => return Page { address, html },
            Response::Redirect(next) => address = next,
        }
    }
}
