//! Tells a tool that does not work from a solution that does not, by trying a program that is known to.

use super::tool::describe_failure;
use super::{Source, Toolchain};
use crate::cli::failure::Failure;
use crate::cli::judge::process::{RunLimits, Scratch};
use crate::judge::End;

/// Ample for a specimen, whatever limit the solution has.
const MEMORY: u64 = 512 << 20;

impl Toolchain<'_> {
    /// Fails, naming the tool, unless the language's specimen builds and runs.
    pub fn check(&self) -> Result<(), Failure> {
        match self.try_specimen() {
            Err(Failure::Input(reason)) => Err(Failure::input(format_args!(
                "{} cannot be judged, because the tools for {} do not work. With {}, even a program that only \
                 prints a number fails:\n{reason}",
                self.source.path.display(),
                self.source.language.name,
                self.command.join(" ".as_ref()).display(),
            ))),
            other => other,
        }
    }

    fn try_specimen(&self) -> Result<(), Failure> {
        let language = self.source.language;
        let name = format!("specimen.{}", language.extensions[0]);
        let home = Scratch::new().map_err(|error| Scratch::failure(&error))?;
        home.create(&name, language.specimen)?;
        let specimen = Source {
            path: name.as_str().into(),
            absolute_path: home.path(&name),
            folder: home.path("."),
            language,
            text: language.specimen.into(),
        };
        let toolchain =
            Toolchain { source: &specimen, supervisor: self.supervisor, command: self.command.clone() };
        let executable = toolchain.build(Some(MEMORY))?;
        if !executable.outline.load_errors.is_empty() {
            return Err(Failure::input(&executable.outline.load_errors));
        }

        let mut command = home.command(&executable.programs[0], None);
        home.confine(&mut command);
        let limits = RunLimits { time: None, memory: None };
        let run = self.supervisor.run(command, Some(&specimen.path), "", limits, &home)?;
        if run.end == End::Clean && run.output.trim() == "42" {
            Ok(())
        } else {
            Err(Failure::input(format_args!(
                "it printed {:?} and {}",
                run.output.trim(),
                describe_failure(&run)
            )))
        }
    }
}
