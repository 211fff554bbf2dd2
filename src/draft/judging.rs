//! What a statement says of its judge, as settings. None of them names a program or a path.

use regex_lite::Regex;
use serde_json::{Map, Value};

use super::text::page::Block;
use super::text::statement::{Section, Statement};

pub(super) type Settings = Map<String, Value>;

/// The last of two limits, as in `2000/1000 MS (Java/Others)`, is that of most languages.
const LIMIT: &str = r"(?: per test)?[\s:：*$]*(?:\d+/)?(\d+(?:\.\d+)?)[\s$]*";

pub(super) fn limits(seconds: Option<f64>, mebibytes: Option<f64>) -> Settings {
    let number = |it: f64| if it.fract() == 0.0 { Value::from(it as u64) } else { it.into() };
    let time =
        seconds.filter(|it| (0.001..=3600.0).contains(it)).map(|it| ("time-limit", number(it)));
    let memory = mebibytes
        .map(f64::floor)
        .filter(|it| (1.0..=1e6).contains(it))
        .map(|it| ("memory-limit", number(it)));
    time.into_iter().chain(memory).map(|(key, value)| (key.to_owned(), value)).collect()
}

/// The sentence that says that a problem is interactive.
pub(super) fn interaction(statement: &Statement) -> Option<&str> {
    let says_so =
        regex!(r"(?i)\b(is an interactive|problem is interactive|task is interactive)|交互题");
    let mut all = statement.sentences(&[Section::Story, Section::Input, Section::Notes]);
    all.find(|it| says_so.is_match(it)).or(statement.sentences(&[Section::Interaction]).next())
}

pub(super) fn settings(blocks: &[Block], statement: &Statement) -> Settings {
    let texts = blocks
        .iter()
        .filter_map(|it| if let Block::Text(text) = it { Some(text.trim()) } else { None });
    let text = texts.collect::<Vec<_>>().join("\n");
    let limit = |name: &str, units: &[(&str, f64)]| {
        let found =
            Regex::new(&format!("(?i)(?:{name}){LIMIT}([a-z秒]+)")).ok()?.captures(&text)?;
        let (_, scale) = units.iter().find(|it| found[2].to_lowercase().starts_with(it.0))?;
        Some(found[1].parse::<f64>().ok()? * scale)
    };
    let mut settings = limits(
        limit("time limit|时间限制", &[("m", 0.001), ("s", 1.0), ("秒", 1.0)]),
        limit("memory limit|内存限制|空间限制", &[("k", 1.0 / 1024.0), ("m", 1.0), ("g", 1024.0)]),
    );
    for found in regex!(r"(?im)^(input|output)(?: file)?:?\s*(\w{1,30}\.(?:txt|in|out))$")
        .captures_iter(&text)
    {
        settings.insert(format!("{}-file", found[1].to_lowercase()), found[2].into());
    }

    let on_the_output = || statement.sentences(&[Section::Output, Section::Story]);
    let is_any_right = regex!(concat!(
        r"(?i)(print|output|find|report) any( one)?( of (them|the|these|those)| (valid|such|possible|correct|optimal|suitable|solution|answer)|[.,]|$)",
        r"|any (one )?of (them|the \w+) (will be|is|are) (considered |also )?(accepted|correct)|(print|output|list)[^.]* in any order|输出任意|任意输出"
    ));
    let error = regex!(r"(?i)(absolute|relative)[^.]*\$(?:10\^?\(?-(\d\d?)\)?|1e-(\d\d?))\$");
    if interaction(statement).is_some() {
        settings.retain(|key, _| !key.ends_with("-file"));
        settings.insert("needs".to_owned(), "interactor".into());
    } else if on_the_output().any(|it| is_any_right.is_match(it)) {
        settings.insert("needs".to_owned(), "checker".into());
    } else {
        if let Some(found) = on_the_output().find_map(|it| error.captures(it)) {
            let kinds = ["absolute", "relative"].map(|it| found[0].to_lowercase().contains(it));
            let key = if kinds == [true; 2] {
                "tolerance".to_owned()
            } else {
                format!("{}-tolerance", found[1].to_lowercase())
            };
            let power = found.get(2).or(found.get(3)).map_or("", |it| it.as_str());
            settings.extend(
                format!("1e-{power}")
                    .parse::<f64>()
                    .ok()
                    .filter(|it| *it < 1.0)
                    .map(|it| (key, it.into())),
            );
        }
        let ignores_case = regex!(
            r"(?i)in any (letter )?case|case[- ]insensitive|(upper|lower)[- ]?(case)? or (upper|lower)[- ]?case\)|不区分大小写"
        );
        if statement.sentences(&[Section::Output]).any(|it| ignores_case.is_match(it)) {
            settings.insert("ignore-case".to_owned(), true.into());
        }
    }
    settings
}
