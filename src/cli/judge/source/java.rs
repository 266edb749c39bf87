//! Java. Reflection says which methods can take a case, and the source's text which methods each one names.

use std::path::Path;

use super::build::{Build, words};
use super::definitions::Definitions;
use super::tokens::{Token, tokens};
use super::tool::{Tool, find_program};
use super::{Language, calls};
use crate::cli::failure::Failure;
use crate::cli::judge::executable::{Driver, Executable, Words};
use crate::cli::judge::process::java_heap;
use crate::judge::{Function, Isolation, Outline};

pub(super) const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    tool: Tool { variable: None, commands: &["javac"], own_path: None },
    specimen: "class Main { public static void main(String[] words) { System.out.println(42); } }\n",
    build,
};

const DRIVER_FILES: [(&str, &str); 4] = [
    ("StripwiseDriver.java", include_str!("../../../../drivers/java/StripwiseDriver.java")),
    ("StripwiseInput.java", include_str!("../../../../drivers/java/StripwiseInput.java")),
    ("StripwiseOutline.java", include_str!("../../../../drivers/java/StripwiseOutline.java")),
    ("StripwiseStatics.java", include_str!("../../../../drivers/java/StripwiseStatics.java")),
];
/// What LeetCode imports for a class `Solution`. It stays on one line, so that the others keep their numbers.
const LEETCODE_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                                import java.util.regex.*; import java.io.*; import java.math.*; ";
/// The first three make a short run of the compiler quicker, and the fourth a short run of the driver.
const JAVAC_OPTIONS: &str = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData \
                             -XDstringConcat=inline -parameters -proc:none -nowarn -encoding UTF-8";
/// Windows would have the streams in its code page.
const UTF_8_OPTIONS: [&str; 3] =
    ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];
/// The heap without a memory limit.
const LARGEST_HEAP: u64 = 16 << 30;

fn build(build: &Build) -> Result<Executable, Failure> {
    let tokens = tokens(&build.source.text);
    let definitions = Definitions::of(&tokens);
    let package = Package::of(&tokens);
    // A file without a public class may have any name. One without any class becomes a class of its name.
    let public_class = definitions.classes.iter().find(|class| class.is_top_level && class.is_public);
    let file_class = public_class.map_or("Source", |class| class.name);
    compile(build, &definitions, &package, &format!("{file_class}.java"))?;

    let top_level = definitions.classes.iter().filter(|class| class.is_top_level).map(|class| class.name);
    let mut classes: Vec<String> =
        top_level.chain([file_class]).map(|name| package.prefix.clone() + name).collect();
    classes.sort_unstable();
    classes.dedup();
    let mut outline = reflect(build, &classes)?;

    let programs = outline.programs.iter().map(|program| java(build, "classes", &program.scope[0])).collect();
    let driver = Driver {
        words: [java(build, "driver", "StripwiseDriver"), words![build.path("classes")]].concat(),
        reads_environment: false,
        function_targets: outline.functions.iter().map(target).collect(),
        program_targets: outline.programs.iter().map(|program| program.scope[0].clone()).collect(),
        function_isolations: &[
            Isolation::Reused,
            Isolation::Restored,
            Isolation::Fresh,
            Isolation::NewProcess,
        ],
        program_isolations: &[Isolation::Fresh, Isolation::NewProcess],
    };
    add_calls(&mut outline, &definitions, &package);
    Ok(Executable { outline, programs, driver: Some(driver), origin: None })
}

/// A file's package declaration.
#[derive(Default)]
struct Package {
    /// Such as `a.b.`, or nothing.
    prefix: String,
    /// Where imports may start.
    end: usize,
}

impl Package {
    fn of(tokens: &[Token]) -> Self {
        let Some(semicolon) = tokens.iter().position(|token| token.text == ";") else {
            return Self::default();
        };
        match &tokens[..semicolon] {
            [keyword, name @ ..] if keyword.text == "package" => {
                let name: String = name.iter().map(|token| token.text).collect();
                Self { prefix: name + ".", end: tokens[semicolon].offset + 1 }
            }
            _ => Self::default(),
        }
    }

    /// Such as `Outer` and `Inner` for the binary name `a.b.Outer$Inner`.
    fn plain_scope(&self, binary_name: &str) -> Vec<String> {
        binary_name.trim_start_matches(&self.prefix).split('$').map(String::from).collect()
    }
}

/// Leaves the solution's classes in `classes`, and the driver's in `driver`.
fn compile(build: &Build, definitions: &Definitions, package: &Package, copy: &str) -> Result<(), Failure> {
    let mut javac: Words = JAVAC_OPTIONS.split_whitespace().map(Into::into).collect();
    javac.extend(UTF_8_OPTIONS.map(|option| format!("-J{option}").into()));
    javac.extend(words!["-sourcepath", &build.source.folder, "-cp", "classes", "-d", "classes", copy]);
    for (name, text) in DRIVER_FILES {
        build.write(name, text)?;
        javac.push(name.into());
    }
    build.create_folder("classes")?;
    let has_solution_class = definitions.classes.iter().any(|class| class.name == "Solution");
    // The file's own imports may clash with the added ones.
    let attempts = if has_solution_class { &[LEETCODE_IMPORTS, ""][..] } else { &[""] };
    let (before, after) = build.source.text.split_at(package.end);
    build.first_that_compiles(copy, attempts, |imports| {
        build.write(copy, &[before, imports, after].concat())?;
        build.compile(&javac)
    })?;

    build.create_folder("driver")?;
    for (name, _) in DRIVER_FILES {
        let class = name.replace(".java", ".class");
        build.rename(&format!("classes/{class}"), &format!("driver/{class}"))?;
    }
    Ok(())
}

/// The command that runs a class from one of the build's folders.
fn java(build: &Build, folder: &str, class: &str) -> Words {
    let heap = format!("-Xmx{}", java_heap(build.memory_limit.unwrap_or(LARGEST_HEAP)));
    // The first `java` on the path may be an older one, which cannot load what this `javac` makes.
    let beside_javac = find_program(Path::new(&build.tool[0]).with_file_name("java"));
    let mut words = words![beside_javac.unwrap_or("java".into())];
    words.extend(words![heap, "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"]);
    words.extend(UTF_8_OPTIONS.map(Into::into));
    words.extend(words!["-cp", build.path(folder), class]);
    words
}

/// The methods of these classes that can take a case, and their mains. A scope is a class's binary name.
fn reflect(build: &Build, classes: &[String]) -> Result<Outline, Failure> {
    let mut words = [java(build, "driver", "StripwiseOutline"), words![build.path("classes")]].concat();
    words.extend(classes.iter().map(Into::into));
    let outline = build.outline(&words)?;
    outline.map_err(|reason| Failure::input(format_args!("java cannot load what javac has built: {reason}")))
}

fn parameter_count(function: &Function) -> usize {
    function.parameters.as_ref().map_or(0, Vec::len)
}

fn target(function: &Function) -> String {
    format!("{}#{}#{}", function.scope[0], function.name, parameter_count(function))
}

/// Gives the outline its plain class names and what each method calls. Every method is then added once
/// more, as a link between those that can take a case.
fn add_calls(outline: &mut Outline, definitions: &Definitions, package: &Package) {
    let mut links = Vec::new();
    for definition in &definitions.functions {
        links.push(Function {
            scope: definition.scope.iter().map(|&class| class.into()).collect(),
            name: definition.name.text.into(),
            id: calls::id(definition.name.text, definition.parameters.len()),
            uses: calls::uses(definition, definitions),
            ..Function::default()
        });
    }
    for program in &mut outline.programs {
        program.scope = package.plain_scope(&program.scope[0]);
        program.uses = uses_in(&links, &program.scope, |link| link.name == "main");
    }
    for function in &mut outline.functions {
        function.scope = package.plain_scope(&function.scope[0]);
        function.id = calls::id(&function.name, parameter_count(function));
        function.uses = uses_in(&links, &function.scope, |link| link.id == function.id);
    }
    outline.functions.extend(links);
}

/// What the wanted methods of a class call. In a file without a class, a method's text has no scope.
fn uses_in(links: &[Function], class: &[String], is_wanted: impl Fn(&Function) -> bool) -> Vec<String> {
    let methods =
        links.iter().filter(|link| is_wanted(link) && (link.scope.is_empty() || link.scope == class));
    methods.flat_map(|link| link.uses.clone()).collect()
}
