//! Compiles the explorer and the judge to WebAssembly, and writes them as one file: `cargo page [FILE]`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use wasm_bindgen_cli_support::{Bindgen, Output};

const TARGET: &str = "wasm32-unknown-unknown";
/// The folder of this package.
const WEB: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args_os().nth(1).unwrap_or("stripwise.html".into());
    let ending = pack("ending")?;
    let module = compile()?;
    let page = assemble(bind(&module)?)? + &ending;
    std::fs::write(&file, &page)?;
    println!("Wrote {} ({} kB)", file.display(), page.len() / 1_000);
    Ok(())
}

/// A part of the file that `pack.js` makes.
fn pack(part: &str) -> Result<String, Box<dyn Error>> {
    let output = Command::new("node")
        .args(["pack.js", part])
        .current_dir(WEB)
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("the page needs Node 20 or later, with npm ({error})"))?;
    if !output.status.success() {
        return Err("the page's scripts could not be packed".into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Compiles this package's library, and returns the path of the module.
fn compile() -> Result<PathBuf, Box<dyn Error>> {
    let target_dir = Path::new(WEB).join("../target");
    let status = Command::new(env!("CARGO"))
        .args(["rustc", "--locked", "--lib", "--crate-type=cdylib", "--profile=page"])
        .args(["--target", TARGET])
        .arg("--target-dir")
        .arg(&target_dir)
        // The search recurses once a move.
        .args(["--", "-Clink-arg=-zstack-size=8388608"])
        .current_dir(WEB)
        .status()?;
    if !status.success() {
        let advice = format!("the build failed; if the target is missing, run: rustup target add {TARGET}");
        return Err(advice.into());
    }
    Ok(target_dir.join(TARGET).join("page/stripwise_web.wasm"))
}

/// The module without its names, and the JavaScript that calls it.
fn bind(module: &Path) -> Result<Output, Box<dyn Error>> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).no_modules(true)?;
    bindgen.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate_output()?)
}

/// Fills in the places that `shell.html` marks with comments.
fn assemble(mut bound: Output) -> Result<String, Box<dyn Error>> {
    let read = |name: &str| std::fs::read_to_string(Path::new(WEB).join(name));
    let notices = format!("{}\n{}", read("../LICENSE-MIT")?, read("../NOTICES")?);
    let deflated_module = compress_to_vec_zlib(&bound.wasm_mut().emit_wasm(), 9);
    Ok(read("shell.html")?
        .replace("<!--bindings-->", bound.js())
        .replace("<!--worker-->", &pack("worker")?)
        .replace("<!--practice-->", &read("practice/start.js")?)
        .replace("<!--page-->", &read("../src/show/pages/page.js")?)
        .replace("<!--shell-->", &read("shell.js")?)
        .replace("<!--notices-->", &notices)
        .replace("<!--module-->", &BASE64_STANDARD.encode(deflated_module)))
}
