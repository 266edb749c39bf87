//! The user's own code in a preprocessor's output.

use std::ops::Range;

/// The lines of the main file and of the headers beside it, without those of the system's headers.
pub(super) struct Preprocessed {
    pub code: String,
    /// The parts of `code` that come from the main file.
    main_file: Vec<Range<usize>>,
}

impl Preprocessed {
    /// Lines such as `# 12 "source.cpp" 2` say which file the next ones come from. The flag 3 marks a system
    /// header, or in the main file one of its macros.
    pub fn new(output: &str, main_file_name: &str) -> Self {
        let mut preprocessed = Self { code: String::new(), main_file: Vec::new() };
        let mut is_main_file = false;
        let mut is_system_header = false;
        for line in output.split_inclusive('\n') {
            if let Some(directive) = line.strip_prefix('#') {
                if let Some((_, rest)) = directive.split_once('"')
                    && directive.trim_start().starts_with(|first: char| first.is_ascii_digit())
                    && let Some((name, flags)) = rest.rsplit_once('"')
                {
                    is_main_file = name == main_file_name;
                    is_system_header = !is_main_file && flags.split_whitespace().any(|flag| flag == "3");
                }
            } else if !is_system_header {
                let start = preprocessed.code.len();
                preprocessed.code += line;
                if is_main_file {
                    preprocessed.main_file.push(start..start + line.len());
                }
            }
        }
        preprocessed
    }

    pub fn is_in_main_file(&self, offset: usize) -> bool {
        self.main_file.iter().any(|lines| lines.contains(&offset))
    }
}
