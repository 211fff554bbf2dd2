//! Which field a name in a formula means, and how the draft writes it.

use super::bounds::is_same;
use super::fields::{Fields, Span, call, index, shifted};
use crate::draft::read::layout::Item;
use crate::format::parse::term;
use crate::format::tree::{Form, Term};

/// Terms as the draft would have them at one field.
#[derive(Default)]
pub(crate) struct Resolved {
    pub(crate) terms: Vec<Term>,
    /// For each, the last field that it reads.
    pub(crate) latest: Vec<Option<usize>>,
    /// The one item of that field's list that they are about, as in `A_1`.
    pub(crate) item: Option<Term>,
    /// The subscripts that must all mean the same item or round.
    subscripts: Vec<String>,
    /// Each field that is read with subscripts, and those as they were written.
    mentions: Vec<(usize, Vec<String>)>,
}

impl Resolved {
    pub(crate) fn reads(&self, field: usize) -> bool {
        self.latest.contains(&Some(field))
    }
}

impl Fields {
    /// The subscripts of a mention that choose among a field's values, if it is of that field. The
    /// others are part of its name, as the 1 of `x_1` is.
    pub(crate) fn running(&self, at: usize, mention: &Item) -> Option<Vec<String>> {
        let (own, given) = (&self[at].item, &mention.subscripts);
        if matches!(&given[..], [row, column] if row == column && self.is_free(row)) {
            return None;
        } else if own.subscripts.iter().all(|it| self.is_free(it)) {
            // Any letter that is no field stands for any item, as in `u_t`.
            let is_any = |it: &str| regex!("^[a-hl-z]$").is_match(it) && !self.has(it);
            let running = given
                .iter()
                .zip(["i", "j", "k"])
                .map(|(it, any)| if is_any(it) { any } else { it });
            return (own.stem == mention.stem).then(|| running.map(String::from).collect());
        } else if given.is_empty() {
            return (mention.stem == own.stem.clone() + &own.subscripts.concat()).then(Vec::new);
        }
        let (running, tags): (Vec<_>, Vec<_>) =
            own.subscripts.iter().zip(given).partition(|it| self.is_free(it.0));
        let fits = own.stem == mention.stem && own.subscripts.len() == given.len();
        (fits && tags.iter().all(|it| it.0 == it.1))
            .then(|| running.iter().map(|it| it.1.clone()).collect())
    }

    pub(crate) fn are_free(&self, subscripts: &[String]) -> bool {
        subscripts.iter().all(|it| self.is_free(it))
    }

    /// Whether a mention is of the letters of this field.
    pub(crate) fn is_a_letter(&self, at: usize, mention: &Item) -> bool {
        self[at].item.is_word
            && self.running(at, mention).is_some_and(|it| it.len() > self[at].depth())
    }

    /// A text about each `x_i`, as it is about this one of `x_1` and `x_2`. It is a part of `all`.
    pub(crate) fn particular(&self, text: &str, all: &str, at: usize) -> String {
        let (own, mut text) = (&self[at].item, text.to_owned());
        let mentions = regex!(r"[A-Za-z]\w*(\[[^\]]*\])+").find_iter(all);
        for mention in
            mentions.filter_map(|it| Item::named(it.as_str())).filter(|it| it.stem == own.stem)
        {
            for (given, tag) in mention.subscripts.iter().zip(&own.subscripts) {
                if self.is_free(given) && !self.is_free(tag) {
                    text = text.replace(&format!("[{given}]"), &format!("[{tag}]"));
                }
            }
        }
        text
    }

    /// Formulas as terms that stand at a field, if all their names can be read there.
    pub(crate) fn resolve(&self, texts: &[&str], at: usize) -> Option<Resolved> {
        let (mut resolved, all) = (Resolved::default(), texts.join(" "));
        for text in texts {
            resolved.latest.push(None);
            let own =
                self.translate(&term(&self.particular(text, &all, at))?, at, &mut resolved)?;
            resolved.terms.push(own);
        }
        // `A_i` and `B_j` are not read side by side, and nor are `x_i` and `x_j`.
        resolved.subscripts.dedup();
        resolved.mentions.sort();
        let is_one_each =
            resolved.mentions.windows(2).all(|it| it[0].0 != it[1].0 || it[0] == it[1]);
        (resolved.subscripts.len() <= 1 && is_one_each).then_some(resolved)
    }

    fn translate(&self, term: &Term, at: usize, resolved: &mut Resolved) -> Option<Term> {
        let mut each = |terms: &[Term]| {
            terms.iter().map(|it| self.translate(it, at, resolved)).collect::<Option<Vec<_>>>()
        };
        let form = match &term.form {
            Form::Number(digits) if !digits.contains('.') || digits.contains('e') => {
                term.form.clone()
            }
            Form::Bracketed(inner) => return self.translate(inner, at, resolved),
            Form::Binary(operator, sides) => {
                Form::Binary(*operator, each(&sides[..])?.try_into().ok()?)
            }
            Form::Name(..) => return self.mention("", term, at, resolved),
            Form::Call(function, terms) => match (&**function, &terms[..]) {
                ("len" | "abs" | "sum", [only @ Term { form: Form::Name(..), .. }]) => {
                    return self.mention(function, only, at, resolved);
                }
                ("min" | "max" | "gcd", [_, _, ..]) | ("abs", [_]) => {
                    Form::Call(function.clone(), each(terms)?)
                }
                ("floor", [inner]) => return self.translate(inner, at, resolved),
                _ => return None,
            },
            _ => return None,
        };
        Some(Term { place: 0, form })
    }

    /// A name, within any `function` that is applied to it alone.
    fn mention(
        &self,
        function: &str,
        name: &Term,
        at: usize,
        resolved: &mut Resolved,
    ) -> Option<Term> {
        let (mention, here) =
            (Item::named(&name.to_string().replace([' ', '_'], "")).unwrap_or_default(), &self[at]);
        // An earlier field of that name is not the one that is meant.
        if self.beside(at).into_iter().any(|it| it > at && self.running(it, &mention).is_some()) {
            return None;
        }
        let Some((found, running)) =
            self.visible(at).find_map(|it| Some((it, self.running(it, &mention)?)))
        else {
            return self.no_field(&name.to_string(), at, resolved).filter(|_| function.is_empty());
        };
        let field = &self[found];
        let most_subscripts =
            field.depth().max(field.item.subscripts.len()).max(usize::from(!field.item.is_word));
        match &running[..] {
            all if self.are_free(all) && all.len() <= most_subscripts => {}
            [only] if field.list.is_some() && found == at && function.is_empty() => {
                let item = self.resolve(&[only], at).filter(|it| it.subscripts.is_empty())?;
                resolved.item = item.terms.into_iter().next();
            }
            _ => return None,
        }
        if function != "sum" && (found == at || field.list.is_some()) {
            resolved.subscripts.extend(running.last().cloned());
            resolved
                .mentions
                .extend((!running.is_empty()).then(|| (found, mention.subscripts.clone())));
        }
        let latest = resolved.latest.last_mut()?;
        *latest = Some(found).max(*latest);

        let is_abreast = |own: &Span| {
            let is_alike =
                |it: &Span| is_same(&it.first, &own.first) && is_same(&it.last, &own.last);
            here.span().is_some_and(is_alike) && (here.list.is_some() || own.starts_at_one())
        };
        match (function, field.item.is_word) {
            ("len", false) => field.span().filter(|it| !it.is_of_cases).map(Span::count),
            ("sum", false) if field.list.is_some() => Some(call("sum", vec![field.whole()])),
            _ if !field.list.as_ref().is_none_or(is_abreast) => None,
            ("len" | "abs", true) | ("", false) => Some(field.own()),
            ("abs", false) => Some(call("abs", vec![field.own()])),
            _ => None,
        }
    }

    /// The number of the item at hand, or a product that has no sign, as `HW` has none.
    fn no_field(&self, name: &str, at: usize, resolved: &mut Resolved) -> Option<Term> {
        if self.is_free(name) {
            resolved.subscripts.push(name.to_owned());
            let span = self[at].span().filter(|it| !it.is_of_cases)?;
            let first: i64 = span.first.to_string().parse().ok()?;
            return Some(shifted(&index(), if self[at].list.is_some() { 0 } else { first - 1 }));
        }
        let factors = regex!("^([A-Za-z])([A-Za-z])$").captures(name)?;
        self.translate(&term(&format!("{}*{}", &factors[1], &factors[2]))?, at, resolved)
    }
}
