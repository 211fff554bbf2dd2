//! What a sentence claims, and how a formula comes apart into such claims.

use super::layout::{INDEX, Item, Node, items, split};
use crate::describe::Trend;
use crate::draft::text::prose::SIGNS;

/// The most terms that stand between two signs.
const LARGEST_GROUP: usize = 16;

#[derive(Clone, Debug)]
pub(crate) enum Claim {
    /// At least one of these holds.
    Any(Vec<Relation>),
    Has(Vec<String>, Trait),
}

/// Its sign is one of `< ≤ = ≠`.
#[derive(Clone, Debug)]
pub(crate) struct Relation(pub(crate) String, pub(crate) char, pub(crate) String);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Trait {
    /// A formula, in which `@` is the subject.
    Meets(String),
    Word,
    /// A word of these letters, unless others are given.
    Spelled(&'static str),
    Alphabet(String),
    /// A letter that the statement explains, and so one of those that a word may hold.
    Explained(String),
    OneOf(Vec<String>),
    /// A letter, a sign and a number.
    Count(String, char, String),
    Prime,
    /// Of the numbers from 1 on, unless other bounds are given.
    Permutation,
    Order(Trend),
    Tree,
    Connected,
    Acyclic,
    NoLoop,
    NoRepeat,
    /// To one vertex, from another.
    Path([String; 2]),
    Convex,
    Polygon,
    /// Something that no draft is known to keep.
    Unknown,
}

/// A claim, and where it was made.
#[derive(Clone, Debug)]
pub(crate) struct Fact {
    pub(crate) claim: Claim,
    pub(crate) sentence: usize,
    /// It is about the latest fields of its names at this moment, or else about all of them.
    pub(crate) moment: Option<usize>,
    /// Whether its sums are over the whole file, if that is said.
    pub(crate) is_over_all: Option<bool>,
}

impl Claim {
    /// Whether it limits something that has a name.
    pub(crate) fn is_a_promise(&self) -> bool {
        matches!(self, Self::Has(subjects, own) if !subjects.is_empty() && !matches!(own, Trait::Explained(_)))
    }

    /// Whether it has this piece of a formula.
    pub(crate) fn says(&self, piece: &str) -> bool {
        match self {
            Self::Any(all) => all.iter().any(|it| it.0.contains(piece) || it.2.contains(piece)),
            Self::Has(subjects, _) => subjects.iter().any(|it| it.contains(piece)),
        }
    }
}

impl Relation {
    fn new(left: &str, sign: char, right: &str) -> Self {
        match sign {
            '>' => Self::new(right, '<', left),
            '≥' => Self::new(right, '≤', left),
            _ => Self(left.to_owned(), sign, right.to_owned()),
        }
    }
}

/// All that a plain formula says, if all of it is understood.
pub(crate) fn claims(formula: &str) -> Option<Vec<Claim>> {
    if let Some(ends) =
        formula.strip_prefix("path(").and_then(|it| it.strip_suffix(')')?.split_once(','))
    {
        return Some(vec![Claim::Has(Vec::new(), Trait::Path([ends.0, ends.1].map(String::from)))]);
    } else if let Some(list) = formula.strip_prefix("distinct(").and_then(|it| it.strip_suffix(')'))
    {
        return Some(vec![Claim::Has(vec![list.to_owned()], Trait::Order(Trend::Distinct))]);
    } else if let Some((set, rest)) = formula.split_once("},") {
        return Some([claims(&format!("{set}}}"))?, claims(rest)?].concat());
    } else if let Some((left, right)) = formula.split_once('∨') {
        return either(left, right);
    } else if let Some(found) = regex!(r"^([^≤≥<>=≠∈]+)(∈|=)([^≤≥<>=≠∈]+)$").captures(formula)
        && (&found[2] == "∈" || split(&found[3], &[',']).len() > 1)
    {
        return members(&found[1], &found[3]);
    }
    chains(formula)?.into_iter().try_fold(Vec::new(), |all, it| Some([all, chain(it)?].concat()))
}

/// One of two formulas holds.
fn either(left: &str, right: &str) -> Option<Vec<Claim>> {
    let value = regex!(r"^([^=]+)=(-?\d+)$");
    match [left, right].map(|it| value.captures(it)) {
        [Some(one), Some(other)] if one[1] == other[1] => {
            return members(&one[1], &format!("{},{}", &one[2], &other[2]));
        }
        [None, Some(_)] if left.matches(SIGNS).count() == 2 => return either(right, left),
        // `x=-1` or `1≤x≤n`
        [Some(mark), None]
            if let Some(range) = regex!(r"^(\d+)≤([^≤<]+)([≤<].*)").captures(right) =>
        {
            let is_below = mark[2].parse::<i64>().ok()? < range[1].parse().ok()?;
            let all = claims(&format!("{}≤{}{}", &mark[2], &range[2], &range[3]))?;
            let gap = either(left, &format!("{}≥{}", &range[2], &range[1]))?;
            return (is_below && mark[1] == range[2]).then(|| [all, gap].concat());
        }
        _ => {}
    }
    match (&claims(left)?[..], &claims(right)?[..]) {
        ([Claim::Any(left)], [Claim::Any(right)]) => {
            Some(vec![Claim::Any([&left[..], right].concat())])
        }
        ([Claim::Has(left, one)], [Claim::Has(right, other)]) if one == other => {
            Some(vec![Claim::Has(vec![format!("({},{})", left[0], right[0])], one.clone())])
        }
        _ => None,
    }
}

/// `x ∈ {0, 1}`, `x = 1, 2, …, N` and `x ∈ [1, N]`
fn members(names: &str, set: &str) -> Option<Vec<Claim>> {
    let inner =
        regex!(r"^[(\[{](.*)[)\]}]$").captures(set).map_or(set.to_owned(), |it| it[1].to_owned());
    let inner = inner.replace('…', ",…,");
    match &split(&inner, &[','])[..] {
        [low, high] if set.starts_with('[') && set.ends_with(']') => {
            claims(&format!("{low}≤{names}≤{high}"))
        }
        all @ [low, .., high] if all.contains(&"…") || names == "i" => {
            let step = all[1]
                .parse::<i64>()
                .ok()
                .zip(low.parse::<i64>().ok())
                .map(|it| it.0.abs_diff(it.1));
            claims(&format!("{low}≤{names}≤{high}")).filter(|_| step.is_none_or(|it| it == 1))
        }
        all if all.iter().all(|it| it.parse::<i64>().is_ok()) && !set.starts_with(['(', '[']) => {
            let [names, all] =
                [&split(names, &[',']), all].map(|it| it.iter().map(|it| it.to_string()).collect());
            Some(vec![Claim::Has(names, Trait::OneOf(all))])
        }
        _ => None,
    }
}

/// Groups of terms, each with the sign before it.
type Chain<'a> = Vec<(char, Vec<&'a str>)>;

/// A comma may part the names of a group, as in `1≤a,b≤9`, or two chains, as in `1≤a≤n,1≤b≤n`.
fn chains(formula: &str) -> Option<Vec<Chain<'_>>> {
    let signs: Vec<char> = formula.chars().filter(|it| SIGNS.contains(it)).collect();
    let groups: Vec<Vec<&str>> = formula.split(SIGNS).map(|it| split(it, &[','])).collect();
    let is_constant = |term: &&str| regex!(r"^[^A-Za-z…]*(\de[^A-Za-z…]*)*$").is_match(term);
    let (mut all, mut chain) = (Vec::new(), Chain::new());
    for (at, group) in groups.iter().enumerate() {
        let sign = at.checked_sub(1).map_or(' ', |it| signs[it]);
        let is_inner = at > 0 && at < signs.len() && group.len() > 1;
        let is_seen = |term: &&str| chain.iter().any(|it| it.1.contains(term));
        let cut = match group.iter().rposition(is_constant) {
            _ if !is_inner => None,
            Some(constant) => Some(constant.max(1)),
            None if chain.len() > 1 || group.iter().any(is_seen) || "≠=".contains(signs[at]) => {
                Some(1)
            }
            // `a≤b,c≤d` could be either.
            None if !chain[0].1.iter().all(|it| is_constant(it) || it.starts_with('-')) => {
                return None;
            }
            None => None,
        };
        if !(1..=LARGEST_GROUP).contains(&group.len())
            || !is_inner && group.len() > 1 && group.iter().any(is_constant) && at > 0
        {
            return None;
        }
        // In `n,1≤n≤9`, the first `n` only brings it in.
        let group = &group[group.iter().rposition(is_constant).filter(|_| at == 0).unwrap_or(0)..];
        let (end, start) = group.split_at(cut.unwrap_or(group.len()));
        chain.push((sign, end.to_vec()));
        if cut.is_some() {
            all.push(std::mem::replace(&mut chain, vec![(' ', start.to_vec())]));
        }
    }
    all.push(chain);
    (!signs.is_empty()).then_some(all)
}

fn chain(chain: Chain<'_>) -> Option<Vec<Claim>> {
    let mut all = Vec::new();
    let mut groups: Vec<(char, Vec<String>)> = Vec::new();
    for (sign, group) in &chain {
        let has_dots = group.len() > 1 && group.contains(&"…");
        let terms = if has_dots {
            subjects(&group.join(","), &mut all)?
        } else {
            group.iter().map(|it| it.to_string()).collect()
        };
        groups.push((*sign, terms));
    }
    if let Some(dots) = groups.iter().position(|it| it.1 == ["…"]) {
        let stem = |group: &(char, Vec<String>)| Some(Item::named(group.1.first()?)?.stem);
        let own = stem(groups.get(dots + 1)?)?;
        let is_in = |group: &&(char, Vec<String>)| stem(group).as_ref() == Some(&own);
        let start = dots - groups[..dots].iter().rev().take_while(is_in).count();
        let end = dots + 1 + groups[dots + 1..].iter().take_while(is_in).count();
        let listed: Vec<String> = groups[start..end].iter().flat_map(|it| it.1.clone()).collect();
        let (list, sign) = (subjects(&listed.join(","), &mut all)?, groups[dots].0);
        let mut outer = [groups[start].0, groups.get(end).map_or(' ', |it| it.0)];
        groups[start + 1..end].iter().all(|it| it.0 == sign && outer[1] != '=').then_some(())?;
        // `1=A_1<…<A_N` fixes the first item, which bounds the others.
        if outer[0] == '=' && start > 0 {
            all.push(Claim::Any(vec![Relation::new(&listed[0], '=', &groups[start - 1].1[0])]));
            outer[0] = if "<≤".contains(sign) { '≤' } else { '≥' };
        }
        all.push(Claim::Has(list.clone(), Trait::Order(trend(sign)?)));
        groups.splice(start..end, [(outer[0], list)]);
    }
    // A constant at the end of `a=b=0` is what each of them equals.
    let is_an_equation = groups.iter().skip(1).all(|it| it.0 == '=');
    for (at, (_, lefts)) in groups.iter().enumerate().take(groups.len() - 1) {
        let (sign, rights) = &groups[if is_an_equation { groups.len() - 1 } else { at + 1 }];
        for (left, right) in lefts.iter().flat_map(|left| rights.iter().map(move |it| (left, it))) {
            all.extend(link(Relation::new(left, *sign, right))?);
        }
        // In `1≤a≠b≤n`, both have both bounds.
        if let ('≠', Some((below, high))) = (sign, groups.get(at + 2).filter(|_| at > 0)) {
            let (above, low) = (groups[at].0, &groups[at - 1].1);
            all.extend(link(Relation::new(&low[0], above, &rights[0]))?);
            all.extend(link(Relation::new(&lefts[0], *below, &high[0]))?);
        }
    }
    Some(all)
}

fn trend(sign: char) -> Option<Trend> {
    let trends = [
        ('<', Trend::Rising(1)),
        ('≤', Trend::Rising(0)),
        ('>', Trend::Falling(1)),
        ('≥', Trend::Falling(0)),
    ];
    trends.iter().find(|it| it.0 == sign).map(|it| it.1)
}

/// One comparison, which may be of two tuples, or of two items of one list.
fn link(Relation(left, sign, right): Relation) -> Option<Vec<Claim>> {
    let shifts =
        [("[i]", "[j]"), ("[j]", "[i]"), ("[j]", "[k]"), ("[i]", "[i+1]"), ("[i-1]", "[i]")];
    let is_next = |from: &str, to: &str, shifts: &[(&str, &str)]| {
        from != to && shifts.iter().any(|(own, other)| from.replace(own, other) == to)
    };
    let order = |subject: &str, trend: Trend| {
        Some(vec![Claim::Has(vec![subject.replace("[i-1]", "[i]")], Trait::Order(trend))])
    };
    if sign == '≠' && is_next(&left, &right, &shifts[..3]) {
        return order(&left.replace("][j]", &format!("][{INDEX}]")), Trend::Distinct);
    } else if is_next(&left, &right, &shifts[3..]) {
        return order(&left, trend(sign)?);
    } else if is_next(&right, &left, &shifts[3..]) {
        return order(
            &right,
            trend(if sign == '<' { '>' } else { '≥' }).filter(|_| "<≤".contains(sign))?,
        );
    }
    let (lefts, rights) = (tuple(&left), tuple(&right));
    let pairs = lefts.iter().zip(&rights).map(|(left, right)| Relation::new(left, sign, right));
    match sign {
        _ if lefts.len() != rights.len() => None,
        '≠' => Some(vec![Claim::Any(pairs.collect())]),
        _ if lefts.len() == 1 || sign == '=' => {
            Some(pairs.map(|it| Claim::Any(vec![it])).collect())
        }
        _ => None,
    }
}

/// The members of `(a,b)`, or else the term alone.
pub(crate) fn tuple(term: &str) -> Vec<&str> {
    let inner =
        term.strip_prefix('(').and_then(|it| it.strip_suffix(')')).map(|it| split(it, &[',']));
    inner.filter(|it| it.len() > 1).unwrap_or(vec![term])
}

/// The terms of a list such as `n,a[1],…,a[n]`. For a run, the `claims` gain how far it goes.
pub(crate) fn subjects(list: &str, claims: &mut Vec<Claim>) -> Option<Vec<String>> {
    if !list.contains('…') {
        return Some(split(list, &[',']).into_iter().map(String::from).collect());
    }
    let term = |node: Node| match node {
        Node::Item(item) => Some(item.spelled()),
        Node::Run(run) => {
            let [Node::Item(item)] = &run.body[..] else { return None };
            let ends =
                [Relation::new(&run.first, '≤', INDEX), Relation::new(INDEX, '≤', &run.last)];
            claims.extend(ends.map(|it| Claim::Any(vec![it])));
            Some(item.spelled())
        }
        _ => None,
    };
    items(list.trim_matches(['(', ')', '{', '}']))?.into_iter().map(term).collect()
}
