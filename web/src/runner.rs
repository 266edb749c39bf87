//! Answers the judge's batches through JavaScript. `web/types.d.ts` has the JSON that passes.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use stripwise::judge::{Activity, Batch, Entry, Function, Input, Isolation, Outline, Run, Runner};
use stripwise::show::Error;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    /// Holds a solution, and runs it in a worker. Its promises give JSON, or are rejected with the reason
    /// why the solution cannot be run at all.
    pub type Sandbox;

    #[wasm_bindgen(method, catch)]
    async fn outline(this: &Sandbox, seconds: Option<f64>) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch)]
    async fn run(this: &Sandbox, batch: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method)]
    fn show(this: &Sandbox, words: &str, share_done: Option<f64>);
}

pub struct SandboxRunner {
    sandbox: Sandbox,
    /// The path of each of the outline's functions.
    paths: Vec<String>,
    has_read: bool,
}

/// A [`Batch`] as the sandbox gets it. Its times are in seconds.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Request<'a> {
    /// The function to call. Without one, the source is run as a program.
    path: Option<&'a str>,
    inputs: &'a [Input],
    isolation: Isolation,
    time_limit: Option<f64>,
    time_slice: f64,
    max_output: usize,
}

impl SandboxRunner {
    pub fn new(sandbox: Sandbox) -> Self {
        Self { sandbox, paths: Vec::new(), has_read: false }
    }

    /// The solution's outline, unless loading it takes too long or brings its worker down.
    pub async fn outline(&self, time_limit: Option<Duration>) -> Result<Option<Outline>, Error> {
        parse(self.sandbox.outline(time_limit.map(|limit| limit.as_secs_f64())).await)
    }

    /// Whether any run has read standard input.
    pub fn has_read(&self) -> bool {
        self.has_read
    }

    pub fn set_functions(&mut self, functions: &[Function]) {
        self.paths = functions.iter().map(Function::path).collect();
    }
}

impl Runner for SandboxRunner {
    type Error = Error;

    async fn run(&mut self, batch: &Batch<'_>) -> Result<Vec<Option<Run>>, Error> {
        let request = Request {
            path: match batch.entry {
                Entry::Function(index) => Some(&self.paths[index]),
                Entry::Program(_) => None,
            },
            inputs: batch.inputs,
            isolation: batch.isolation,
            time_limit: batch.time_limit.map(|limit| limit.as_secs_f64()),
            time_slice: batch.time_slice.as_secs_f64(),
            max_output: Run::MAX_OUTPUT,
        };
        let request = serde_json::to_string(&request).expect("a request has only strings and numbers");
        let mut runs: Vec<Option<Run>> = parse(self.sandbox.run(&request).await)?;
        self.has_read |= runs.iter().flatten().any(|run| run.has_read);
        runs.resize(batch.inputs.len(), None);
        Ok(runs)
    }

    fn isolations(&self, entry: Entry) -> &[Isolation] {
        match entry {
            Entry::Function(_) => &[Isolation::Reused, Isolation::Fresh],
            Entry::Program(_) => &[Isolation::Fresh],
        }
    }

    fn show(&mut self, activity: &Activity) {
        let share_done = match *activity {
            Activity::Trying { done, total } => Some(done as f64 / total.max(1) as f64),
            _ => None,
        };
        self.sandbox.show(&activity.to_string(), share_done);
    }
}

fn parse<T: DeserializeOwned>(reply: Result<JsValue, JsValue>) -> Result<T, Error> {
    let json = reply.map_err(|reason| Error::Input(text(&reason)))?;
    serde_json::from_str(&text(&json))
        .map_err(|error| Error::Input(format!("the solution's worker sent an unreadable reply: {error}")))
}

fn text(value: &JsValue) -> String {
    value.as_string().unwrap_or_else(|| format!("{value:?}"))
}
