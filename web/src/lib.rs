//! The explorer's `route`, for a browser's worker.

use stripwise::explorer::{self, Response, page_budget};
use wasm_bindgen::prelude::wasm_bindgen;

/// The document at an address, or the address that it leads to, which starts with `/`.
#[wasm_bindgen]
pub fn route(address: &str) -> String {
    match explorer::route(address, &page_budget()) {
        Response::Page { html, .. } => html,
        Response::Redirect(address) => address,
    }
}
