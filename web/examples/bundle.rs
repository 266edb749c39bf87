//! Compiles the explorer to WebAssembly and writes it as one file: `cargo page [FILE]`.

use std::error::Error;
use std::path::Path;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<(), Box<dyn Error>> {
    let (web, file) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        std::env::args_os().nth(1).unwrap_or("stripwise.html".into()),
    );
    let built = web.join("../target");
    let compiled = Command::new(env!("CARGO"))
        .args([
            "rustc",
            "--locked",
            "--lib",
            "--crate-type=cdylib",
            "--profile=page",
            "--target",
            TARGET,
            "--target-dir",
        ])
        .arg(&built)
        // The search recurses once a move.
        .args(["--", "-Clink-arg=-zstack-size=8388608"])
        .current_dir(web)
        .status()?;
    if !compiled.success() {
        return Err(
            format!("the build failed; if the target is missing, run: rustup target add {TARGET}").into()
        );
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(built.join(TARGET).join("page/stripwise_web.wasm")).no_modules(true)?;
    let mut bound = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    let read = |name: &str| std::fs::read_to_string(web.join(name));
    let page = read("shell.html")?
        .replace("<!--worker-->", &(bound.js().to_owned() + &read("worker.js")?))
        .replace("<!--shell-->", &read("shell.js")?)
        .replace("<!--notices-->", &(read("../LICENSE-MIT")? + "\n" + &read("../NOTICES")?))
        .replace(
            "<!--module-->",
            &BASE64_STANDARD.encode(compress_to_vec_zlib(&bound.wasm_mut().emit_wasm(), 9)),
        );
    std::fs::write(&file, &page)?;
    println!("Wrote {} ({} kB)", file.display(), page.len() / 1_000);
    Ok(())
}
