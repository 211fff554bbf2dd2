//! The letters and the counts that phrases name.

/// The letters that a phrase names, such as "lowercase letters and `?`". Those that it spells out
/// right after a kind are all of that kind that count.
pub(crate) fn letters(phrase: &str) -> Option<String> {
    const KINDS: &[(&str, &str)] = &[
        ("lower|small|小写", "a-z"),
        ("upper|capital|大写", "A-Z"),
        ("^(english|latin) (letter|char|alpha)", "a-zA-Z"),
        ("digit", "0-9"),
        ("bit", "0-1"),
        ("question", "?-?"),
        ("zero", "0-1"),
    ];
    let text = regex!(r"\([a-z ]{2,}\)").replace_all(phrase, "");
    let pieces =
        regex!(r"`([^`]+)`|\$([^$]+)\$|(–|-|\bto\b|through|…)|[^`$–…]").captures_iter(&text);
    let (mut listed, mut is_a_range, mut words) = (Vec::<char>::new(), false, String::new());
    for piece in pieces {
        let Some(own) = piece.get(1).or(piece.get(2)) else {
            is_a_range |= piece.get(3).is_some() && !listed.is_empty() && !words.ends_with("er");
            words += &piece[0];
            continue;
        };
        if listed.is_empty() && !regex!(r"(and|or|,) *(\w+ *)?$").is_match(&words) {
            words.clear();
        }
        match (&own.as_str().chars().collect::<Vec<_>>()[..], listed.last()) {
            (&[last], Some(&first)) if is_a_range => listed.extend(first..=last),
            (&[letter], _) => listed.push(letter),
            (&[first, '-', last], _) => listed.extend(first..=last),
            (digits, _) if piece.get(2).is_some() => {
                listed.extend(digits.iter().filter(|it| **it != ','))
            }
            _ => return None,
        }
        is_a_range = false;
    }
    for (_, ranges) in table!(KINDS, &str, "(?i){}").iter().filter(|it| it.0.is_match(&words)) {
        listed.extend(
            ranges.as_bytes().chunks(3).flat_map(|it| char::from(it[0])..=char::from(it[2])),
        );
    }
    listed.iter().all(char::is_ascii_graphic).then(|| listed.into_iter().collect())
}

/// As a formula.
pub(crate) fn count(phrase: &str) -> Option<String> {
    const WORDS: [&str; 10] = [
        "a an one single 一",
        "pair two 两 二",
        "three 三",
        "four 四",
        "five 五",
        "six 六",
        "seven 七",
        "eight 八",
        "nine 九",
        "ten",
    ];
    let is_said = |words: &&str| {
        phrase.split(' ').any(|it| words.split(' ').any(|own| own.eq_ignore_ascii_case(it)))
    };
    let formula = phrase.strip_prefix('$').map(|it| it.trim_end_matches('$').to_owned());
    formula.or(WORDS.iter().rposition(is_said).map(|at| (at + 1).to_string()))
}
