//! The languages that a source file may be in.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use regex_lite::Regex;

#[derive(Clone, Copy, Hash, PartialEq)]
pub(super) enum Language {
    C,
    Cpp,
    Rust,
    Python,
    Java,
    Kotlin,
    Go,
    JavaScript,
}

pub(super) const EXTENSIONS: [(&str, Language); 12] = [
    ("c", Language::C),
    ("cpp", Language::Cpp),
    ("cc", Language::Cpp),
    ("cxx", Language::Cpp),
    ("C", Language::Cpp),
    ("rs", Language::Rust),
    ("py", Language::Python),
    ("java", Language::Java),
    ("kt", Language::Kotlin),
    ("go", Language::Go),
    ("js", Language::JavaScript),
    ("mjs", Language::JavaScript),
];

impl Language {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        EXTENSIONS.iter().find(|(known, _)| extension == *known).map(|&(_, language)| language)
    }

    pub(super) fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// The compiler with its usual flags and then `ours`. Flags in `CC`, `CFLAGS` and their like have
    /// the last word.
    pub(super) fn compiler(self, ours: &[String]) -> Command {
        let (usual, [variable, their_flags], flags): (_, _, &[&str]) = match self {
            Self::C => ("cc", ["CC", "CFLAGS"], &["-O2", "-DONLINE_JUDGE"]),
            Self::Cpp => ("c++", ["CXX", "CXXFLAGS"], &["-O2", "-DONLINE_JUDGE"]),
            Self::Rust => {
                ("rustc", ["", "RUSTFLAGS"], &["-O", "--cfg=ONLINE_JUDGE", "--crate-name=main"])
            }
            Self::Python => ("python3", ["PYTHON", ""], &[]),
            Self::Kotlin => {
                ("kotlinc", ["", ""], &["-include-runtime", "-nowarn", "-J-XX:-UsePerfData"])
            }
            Self::Go => ("go", ["", ""], &["build"]),
            Self::JavaScript => ("node", ["", ""], &["--check"]),
            // Otherwise the first `+` of two strings makes classes at run time.
            Self::Java => (
                "javac",
                ["", ""],
                &["-encoding", "UTF-8", "-J-XX:-UsePerfData", "-XDstringConcat=inline"],
            ),
        };
        // The variable holds a path, or a command with flags as in `ccache g++ -std=c++11`.
        let chosen = env::var_os(variable).unwrap_or_default();
        let words: Vec<OsString> = if Path::new(&chosen).is_file() {
            vec![chosen]
        } else {
            chosen.to_string_lossy().split_whitespace().map(OsString::from).collect()
        };
        let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
        let (names, theirs) = words.split_at(words.iter().position(is_flag).unwrap_or(words.len()));
        let mut command = Command::new(names.first().map_or(usual.as_ref(), OsString::as_os_str));
        command.args(names.iter().skip(1)).args(flags).args(ours);
        command.args(theirs).args(flags_in(their_flags));
        command
    }
}

/// A variable of flags that cannot be split into words, if one is set so.
pub(super) fn unreadable_flags() -> Option<&'static str> {
    let is_unreadable = |name: &&str| {
        env::var_os(name).is_some_and(|flags| flags.to_str().and_then(shlex::split).is_none())
    };
    ["CFLAGS", "CXXFLAGS", "LDLIBS", "RUSTFLAGS"].into_iter().find(is_unreadable)
}

/// The words of a variable, as a shell would split them.
pub(super) fn flags_in(variable: &str) -> Vec<String> {
    env::var(variable).ok().and_then(|flags| shlex::split(&flags)).unwrap_or_default()
}

/// The numbers, names and signs of a source in C, C++ or Java, without its comments and strings.
pub(super) fn words(source: &str) -> Vec<&str> {
    const PIECE: &str = r#"(?sx)
        //[^\n]* | /\*.*?(?:\*/|\z)
        | """(?:\\.|.)*?(?:"""|\z) | "(?:\\.|[^"\\])*"? | '(?:\\.|[^'\\])*'?
        | (?<word> \d[\w.']* | (?:[\w$.]|[^[:ascii:]\x{feff}])+ | \S )"#;
    regex(PIECE).captures_iter(source).filter_map(|it| Some(it.name("word")?.as_str())).collect()
}

pub(super) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("our own patterns are sound")
}
