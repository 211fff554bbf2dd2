//! The languages that a source file may be in.

pub(super) struct Language {
    pub(super) extensions: &'static [&'static str],
    /// The usual compiler, and the variable that names another.
    pub(super) compiler: (&'static str, Option<&'static str>),
    pub(super) flags: &'static [&'static str],
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Takes `-o`, `-static` and the sanitizers.
    CFamily,
    Rust,
    /// The compiler checks the syntax and prints the interpreter's path, to bypass slow shims.
    Python,
    Java,
}

pub(super) const LANGUAGES: [Language; 5] = [
    Language {
        extensions: &["c"],
        compiler: ("cc", Some("CC")),
        flags: &["-O2", "-DONLINE_JUDGE"],
        kind: Kind::CFamily,
    },
    Language {
        extensions: &["cpp", "cc", "cxx", "C"],
        compiler: ("c++", Some("CXX")),
        flags: &["-O2", "-DONLINE_JUDGE"],
        kind: Kind::CFamily,
    },
    Language {
        extensions: &["rs"],
        compiler: ("rustc", None),
        flags: &["-O", "--edition=2021", "--cfg=ONLINE_JUDGE", "--crate-name=main"],
        kind: Kind::Rust,
    },
    Language {
        extensions: &["py"],
        compiler: ("python3", None),
        flags: &[
            "-c",
            "import sys; sys.tracebacklimit = 0; \
             compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); \
             sys.stdout.buffer.write(sys.executable.encode(errors='surrogateescape'))",
        ],
        kind: Kind::Python,
    },
    Language {
        extensions: &["java"],
        compiler: ("javac", None),
        flags: &["-encoding", "UTF-8", "-J-XX:-UsePerfData"],
        kind: Kind::Java,
    },
];

pub(super) const SANITIZERS: [&str; 3] =
    ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

pub(super) const JAVA_FLAGS: [&str; 4] =
    ["-DONLINE_JUDGE=true", "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData"];

/// The names in a Java source that building and running it need.
#[derive(Debug, PartialEq)]
pub(super) struct JavaNames {
    /// The public class, after which the file must be named.
    pub(super) file: String,
    /// The top-level class that holds `main`, with its package.
    pub(super) main: String,
}

impl JavaNames {
    pub(super) fn of(source: &str) -> Self {
        let code = without_comments_and_strings(source).replace('{', " { ").replace('}', " } ");
        let words: Vec<&str> = code
            .split(|c: char| !c.is_alphanumeric() && !"_$.{}".contains(c))
            .filter(|word| !word.is_empty())
            .collect();

        let (mut depth, mut is_public, mut class) = (0, false, "Main");
        let (mut package, mut file, mut main) = (String::new(), None, None);
        for pair in words.windows(2) {
            match (depth, pair[0], pair[1]) {
                (_, "{", _) => (depth, is_public) = (depth + 1, false),
                (_, "}", _) => depth -= 1,
                (0, "package", name) => package = format!("{name}."),
                (0, "public", _) => is_public = true,
                (0, "class" | "interface" | "enum" | "record", name) => {
                    class = name;
                    file = file.or(is_public.then_some(name));
                }
                (1, "void", "main") if main.is_none() || file == Some(class) => main = Some(class),
                _ => {}
            }
        }
        let main = main.or(file).unwrap_or("Main");
        Self { file: file.unwrap_or(main).to_owned(), main: package + main }
    }
}

fn without_comments_and_strings(mut source: &str) -> String {
    const MARKS: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let (mut code, mut closer) = (String::new(), None::<&str>);
    while let Some(character) = source.chars().next() {
        let mut width = character.len_utf8();
        match closer {
            Some(end) if source.starts_with(end) => (closer, width) = (None, end.len()),
            Some("\"" | "\"\"\"" | "'") if character == '\\' => {
                width = source.ceil_char_boundary(2)
            }
            Some(_) => {}
            None => match MARKS.iter().find(|(start, _)| source.starts_with(start)) {
                Some(&(start, end)) => {
                    (closer, width) = (Some(end), start.len());
                    code.push(' ');
                }
                None => code.push(character),
            },
        }
        source = &source[width..];
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn java_names_come_from_the_code_alone() {
        let main = "public static void main(String[] a) { f('{', \"}\\\" class X\"); }";
        for (source, file, main) in [
            (format!("// public class Old\nclass Io {{}} class Cut {{ {main} }}"), "Cut", "Cut"),
            (
                format!("package a.b; /* {{ */ public final class Deal{{ {main} }}"),
                "Deal",
                "a.b.Deal",
            ),
            (
                format!("public class Io {{ public class In {{}} }} class Go {{ {main} }}"),
                "Io",
                "Go",
            ),
            (String::new(), "Main", "Main"),
        ] {
            assert_eq!(JavaNames::of(&source), JavaNames { file: file.into(), main: main.into() });
        }
    }
}
