//! What the judge knows of each language.

/// In a command, each word may hold these:
///
/// | Name | Stands for |
/// |---|---|
/// | `{build}` | The temporary folder, with a copy of the source and the drivers |
/// | `{copy}` | The copy |
/// | `{original}`, `{folder}` | The source file, and the folder that holds it |
/// | `{scope}`, `{name}` | What holds the function or `main`, and its name |
/// | `{callee}` | The function, as [`Language::method`] writes it; empty for a program |
/// | `{order}` | Which of the case's values the function takes, such as `0,2,3`; empty for a program |
/// | `{mode}` | `resident` or `once` |
/// | `{heap}` | The memory limit, and an eighth more |
pub struct Recipe {
    /// Commands that build it, to be tried until one succeeds.
    pub builds: &'static [&'static str],
    pub run: &'static str,
}

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub syntax: Syntax,
    /// The copy's file name. `{public}` is the class that [`Syntax::public`] finds.
    pub copy: &'static str,
    /// Put before a class `Solution` that imports nothing, as the sites that ask for one do.
    pub prelude: &'static str,
    /// The names and the contents of the files that go beside the copy.
    pub drivers: &'static [(&'static str, &'static str)],
    /// What stands between nested scopes.
    pub separator: &'static str,
    /// How to name a class's method.
    pub method: &'static str,
    pub function: Recipe,
    pub program: Recipe,
    /// Whether the driver can be resident.
    pub can_stay: bool,
    /// Whether a program starts at a function `main`.
    pub needs_main: bool,
}

/// Regular expressions that give the outline of a file. All but `noise` see code alone.
pub struct Syntax {
    /// Comments and literals.
    pub noise: &'static str,
    /// The head of a `class` or a `space`, up to its block.
    pub scope: &'static str,
    /// The head of a function: whether it is `void`, its `name` and its `parameters`, up to its block.
    pub function: &'static str,
    /// One parameter: its `name`, its `type` and its `default`.
    pub parameter: &'static str,
    /// Whether blocks are indented. Otherwise they are in braces.
    pub is_indented: bool,
    pub package: &'static str,
    /// The class after which the file must be named.
    pub public: &'static str,
    pub import: &'static str,
    /// A use of standard input.
    pub reading: &'static str,
    /// Something that the resident driver cannot give each case afresh.
    pub unshared: &'static str,
}

const NOTHING: &str = r"[^\s\S]";

const BRACES: Syntax = Syntax {
    noise: r#"//.*|/\*[\s\S]*?\*/|"(\\.|[^"\\\n])*"|\B'(\\.|[^'\\\n])+'|@\w+(\([^()]*\))?|(?m:^[ \t]*#[ \t]*define(\\\r?\n|.)*\{(\\\r?\n|.)*)"#,
    scope: r"\b((class|struct|interface|enum|record)\s+(?<class>\w+)|namespace\s+(?<space>[\w:]+))\b(\s*[\w:<][\w\s:,.<>]*|\s*)\{",
    function: r"(?<void>\bvoid\s+)?(?<name>[\w:]+)\s*\((?<parameters>[^(){};]*)\)(\s|const|noexcept|override|final|try|throws[\w\s.,]+|->[\w\s:&*<>]+)*\{",
    parameter: r"^(?<type>[^=]*?[\s&*>\]])(?<name>\w+)(\s*\[\w*\])?\s*(?<default>=|$)",
    is_indented: false,
    package: NOTHING,
    public: NOTHING,
    import: NOTHING,
    reading: NOTHING,
    unshared: NOTHING,
};

/// The same build under a new standard and an old one, whose headers take fewer names.
macro_rules! gcc {
    ($files:literal) => {
        &[gcc!("gnu++2a", $files), gcc!("gnu++14", $files)]
    };
    ($standard:literal, $files:literal) => {
        concat!(
            "g++ -std=",
            $standard,
            " -O2 -w -fpermissive -DONLINE_JUDGE -iquote {folder} -o {build}/solution ",
            $files
        )
    };
}

const JAVA: Recipe = Recipe {
    builds: &[
        "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -XDstringConcat=inline \
               -proc:none -nowarn -encoding UTF-8 -sourcepath {folder} -cp {build} -d {build} {copy} \
               {build}/StripwiseDriver.java",
    ],
    run: "java -Xmx{heap} -Xss64m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=true -cp {build} \
          StripwiseDriver {mode} {build} {scope} {name} {order}",
};

const PYTHON: Recipe = Recipe {
    builds: &[],
    run: if cfg!(windows) {
        "python -B {build}/forking.py {mode} {original} {callee} {order}"
    } else {
        "python3 -B {build}/forking.py {mode} {original} {callee} {order}"
    },
};

pub const LANGUAGES: &[Language] = &[
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        syntax: Syntax {
            import: r"#\s*include",
            reading: r"\b(scanf|stdin|getchar\w*|gets)\b|\bcin\s*([^.\s\w]|\.\s*(get|read))|\bread\s*\(\s*(0|STDIN_FILENO)",
            ..BRACES
        },
        copy: "source.cpp",
        prelude: "#include <bits/stdc++.h>\nusing namespace std;\n#line 1\n",
        drivers: &[
            ("call.cpp", include_str!("../../../../drivers/judge/call.cpp")),
            ("files.cpp", include_str!("../../../../drivers/judge/files.cpp")),
        ],
        separator: "::",
        method: "(new {scope}())->{name}",
        function: Recipe {
            builds: gcc!(
                "-DSTRIPWISE_CALLEE={callee} -DSTRIPWISE_ORDER={order} {build}/call.cpp {build}/files.cpp"
            ),
            run: "{build}/solution",
        },
        program: Recipe { builds: gcc!("{copy}"), run: "{build}/solution" },
        can_stay: false,
        needs_main: true,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        syntax: Syntax {
            package: r"\bpackage\s+([\w.]+)\s*;",
            public: r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)",
            import: r"\b(import|package)\b",
            reading: r"\b(System|FileDescriptor)\s*\.\s*(in|console)\b|\bSystem\.\*",
            unshared: r"\b(FileDescriptor|addShutdownHook|setProperty|setDefault\w*|parallel\w*)\b",
            ..BRACES
        },
        copy: "{public}.java",
        prelude: "import java.util.*; import java.math.*; ",
        drivers: &[("StripwiseDriver.java", include_str!("../../../../drivers/judge/StripwiseDriver.java"))],
        separator: "$",
        method: "{scope}.{name}",
        function: JAVA,
        program: JAVA,
        can_stay: true,
        needs_main: true,
    },
    Language {
        name: "Python",
        extensions: &["py"],
        syntax: Syntax {
            noise: r#"#.*|"""[\s\S]*?"""|'''[\s\S]*?'''|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'"#,
            scope: r"\bclass\s+(?<class>\w+)\s*(\([^()]*\))?\s*:",
            function: r"\bdef\s+(?<name>\w+)\s*\((?<parameters>([^()]|\([^()]*\))*)\)[^:]*:",
            parameter: r"^(?<name>\w+)\s*(:(?<type>[^=]+))?(?<default>=|$)",
            is_indented: true,
            reading: r"\b(input\s*\(|stdin\b|fileinput\b|(open|read)\s*\(\s*0)",
            ..BRACES
        },
        copy: "source.py",
        prelude: "",
        drivers: &[("forking.py", include_str!("../../../../drivers/judge/forking.py"))],
        separator: ".",
        method: "{scope}.{name}",
        function: PYTHON,
        program: PYTHON,
        can_stay: cfg!(unix),
        needs_main: false,
    },
];
