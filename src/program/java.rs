//! What building and running a Java source needs to know of it.

use super::language::words;

pub(super) const JAVA_FLAGS: [&str; 6] = [
    "-DONLINE_JUDGE=true",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
];

/// The names in a Java source that building and running it need.
#[derive(Debug, PartialEq)]
pub(super) struct JavaNames {
    /// The public class, after which the file must be named.
    pub(super) file: String,
    /// The top-level class that holds `main`, with its package: `Main` if it does, as on a judge.
    pub(super) main: String,
}

impl JavaNames {
    pub(super) fn of(source: &str) -> Self {
        let (mut depth, mut is_public, mut class) = (0, false, "Main");
        let (mut package, mut file, mut main) = (String::new(), None, None);
        for pair in words(source).windows(2) {
            match (depth, pair[0], pair[1]) {
                (_, "{", _) => (depth, is_public) = (depth + 1, false),
                (_, "}", _) => depth -= 1,
                (0, "package", name) => package = format!("{name}."),
                (0, "public", _) => is_public = true,
                (0, "class" | "interface" | "enum" | "record", name) => {
                    class = name;
                    file = file.or(is_public.then_some(name));
                }
                (1, "void", "main") if main == Some("Main") => {}
                (1, "void", "main") if main.is_none() || class == "Main" || file == Some(class) => {
                    main = Some(class);
                }
                _ => {}
            }
        }
        let main = main.or(file).unwrap_or("Main");
        Self { file: file.unwrap_or(main).to_owned(), main: package + main }
    }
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
            (format!("class Test {{ {main} }} class Main {{ {main} }}"), "Main", "Main"),
            (format!("class Main {{ {main} }} public class Io {{ {main} }}"), "Io", "Main"),
            (String::new(), "Main", "Main"),
        ] {
            assert_eq!(JavaNames::of(&source), JavaNames { file: file.into(), main: main.into() });
        }
    }
}
