//! From all that is said of how fields compare, to a lower and an upper bound for each.

use std::hash::BuildHasher;

use fnv::FnvBuildHasher;

use super::fields::{Fields, shifted};
use crate::format::tree::Operator::{self, *};
use crate::format::tree::{Form, Term};

pub(crate) const LOW: usize = 0;
pub(crate) const HIGH: usize = 1;

/// The least and the most that a term can be.
type Reach = [f64; 2];
const ANY: Reach = [f64::NEG_INFINITY, f64::INFINITY];

/// Up to here, a float tells each whole number from the next.
const EXACT: f64 = 1e15;

/// The reach of each field that can be read.
type Known = [(Term, Reach)];

#[derive(Clone)]
pub(crate) struct Bound {
    pub(crate) term: Term,
    /// How far the field stays from it: 1 for `<`.
    pub(crate) gap: i64,
    /// The last field that it reads.
    pub(crate) latest: Option<usize>,
    /// Whether it follows only from a later field that may not be there, so that it serves for want of another.
    pub(crate) is_a_guess: bool,
}

impl Bound {
    pub(super) fn guessed(term: Term) -> Self {
        Self { term, gap: 0, latest: None, is_a_guess: true }
    }

    /// The same with no gap.
    pub(crate) fn closed(&self, side: usize) -> Term {
        shifted(&self.term, if side == LOW { self.gap } else { -self.gap })
    }
}

fn extremes(all: &[f64]) -> Reach {
    if all.iter().any(|it| it.is_nan()) {
        return ANY;
    }
    [f64::min, f64::max].map(|end| all.iter().copied().fold(all[0], end))
}

fn reach_among(term: &Term, known: &Known) -> Reach {
    reach(term, &|name| known.iter().find(|it| it.0 == *name).map_or(ANY, |it| it.1))
}

fn reach(term: &Term, of_a_name: &dyn Fn(&Term) -> Reach) -> Reach {
    let corners = |[left, right]: [Reach; 2], join: fn(f64, f64) -> f64| {
        extremes(left.map(|a| right.map(|b| join(a, b))).as_flattened())
    };
    match &term.form {
        Form::Number(digits) => digits.parse().map_or(ANY, |it| [it; 2]),
        Form::Bracketed(inner) => reach(inner, of_a_name),
        Form::Call(function, terms) if function == "min" || function == "max" => {
            let join = if function == "min" { f64::min } else { f64::max };
            terms
                .iter()
                .map(|it| reach(it, of_a_name))
                .reduce(|a, b| corners([a, b], join))
                .unwrap_or(ANY)
        }
        Form::Call(function, terms) if function == "abs" => {
            let [low, high] = reach(&terms[0], of_a_name);
            [low.max(-high).max(0.0), high.max(-low)]
        }
        Form::Binary(operator, sides) => {
            let sides = [0, 1].map(|side| reach(&sides[side], of_a_name));
            match operator {
                Add => corners(sides, |a, b| a + b),
                Subtract => corners(sides, |a, b| a - b),
                Multiply => corners(sides, |a, b| a * b),
                Divide if sides[1][LOW] > 0.0 => corners(sides, |a, b| (a / b).floor()),
                Power if sides[0][LOW] >= 0.0 => corners(sides, f64::powf),
                _ => ANY,
            }
        }
        _ => of_a_name(term),
    }
}

/// Whether two terms agree where each name has some odd value of its own.
pub(crate) fn is_same(one: &Term, other: &Term) -> bool {
    let value = |name: &Term| {
        let hash = FnvBuildHasher::default().hash_one(name.to_string());
        [(hash % 99_991) as f64; 2]
    };
    one == other || reach(one, &value) == reach(other, &value) && reach(one, &value) != ANY
}

/// The parts of a sum or of a product.
pub(crate) fn parts(term: &Term, operator: Operator) -> Vec<&Term> {
    match &term.form {
        Form::Binary(own, sides) if *own == operator => {
            sides.iter().flat_map(|it| parts(it, operator)).collect()
        }
        _ => vec![term],
    }
}

impl Fields {
    /// Leaves each field the bounds that count, and the conditions that those do not settle.
    pub(crate) fn settle_bounds(&mut self) {
        self.numbers().rev().for_each(|at| self.pass_back(at));
        let mut reaches: Vec<Reach> = Vec::new();
        for at in self.numbers() {
            let mut known: Vec<(Term, Reach)> =
                self.visible(at).skip(1).map(|it| (self[it].own(), reaches[it])).collect();
            let field = &mut self[at];
            for condition in std::mem::take(&mut field.conditions) {
                match isolated(&condition, &field.own(), &known) {
                    Some(bounds) => {
                        bounds.into_iter().for_each(|(side, it)| field.bounds[side].push(it))
                    }
                    None => field.conditions.push(condition),
                }
            }
            let mut own = [LOW, HIGH].map(|side| prune(&mut field.bounds[side], side, &known));
            // A set has no bounds to print, so they become conditions.
            let members: Vec<f64> = field.choices.iter().flat_map(|it| it.parse()).collect();
            if !members.is_empty() && !field.item.is_word {
                own = extremes(&members);
                let [lows, highs] = field.bounds.clone();
                let lows = lows.iter().map(|it| [it.closed(LOW), field.own()]);
                let sides: Vec<_> =
                    lows.chain(highs.iter().map(|it| [field.own(), it.closed(HIGH)])).collect();
                field.conditions.extend(
                    sides.into_iter().map(|[low, high]| Term::binary(AtMost, 0, low, high)),
                );
            }
            reaches.push(own);
            known.push((field.own(), own));
            field.conditions.retain(|it| !always_holds(it, &known));
        }
    }

    /// Where an earlier field bounds this one, it must leave room up to the bounds on the other side.
    fn pass_back(&mut self, at: usize) {
        let bounds = self.all[at].bounds.clone();
        for side in [LOW, HIGH] {
            for near in &bounds[side] {
                let Some(earlier) = near.latest.filter(|&it| self.all[it].own() == near.term)
                else {
                    continue;
                };
                let (field, other) = (&self.all[at], &self.all[earlier]);
                let is_sure =
                    field.blocks == other.blocks && field.list.is_some() == other.list.is_some();
                for far in &bounds[1 - side] {
                    let (gap, is_a_guess) =
                        (near.gap + far.gap, !is_sure || near.is_a_guess || far.is_a_guess);
                    match far.latest.filter(|&it| it >= earlier) {
                        None => self.all[earlier].bounds[1 - side].push(Bound {
                            gap,
                            is_a_guess,
                            ..far.clone()
                        }),
                        Some(later) if later > earlier && self.all[later].own() == far.term => {
                            self.all[later].bounds[side].push(Bound {
                                gap,
                                is_a_guess,
                                ..near.clone()
                            });
                        }
                        Some(_) => {}
                    }
                }
            }
        }
    }
}

/// Drops the bounds that others imply. Gives the furthest that the rest let a field go.
fn prune(bounds: &mut Vec<Bound>, side: usize, known: &Known) -> f64 {
    let are_all_guesses = bounds.iter().all(|it| it.is_a_guess);
    bounds.retain(|it| are_all_guesses || !it.is_a_guess);
    // Turned so that less is tighter on both sides.
    let turned = |bound: &Bound| {
        let [least, most] = reach_among(&bound.term, known);
        if side == LOW { [-most, -least] } else { [least, most] }.map(|it| it - bound.gap as f64)
    };
    let implies = |one: &Bound, other: &Bound| {
        if is_same(&one.term, &other.term) {
            return one.gap >= other.gap;
        }
        turned(one)[HIGH] <= turned(other)[LOW] && turned(one)[HIGH].is_finite()
    };
    for bound in std::mem::take(bounds) {
        if !bounds.iter().any(|it| implies(it, &bound)) {
            bounds.retain(|it| !implies(&bound, it));
            bounds.push(bound);
        }
    }
    let end = bounds.iter().map(|it| turned(it)[HIGH]).fold(f64::INFINITY, f64::min);
    if side == LOW { -end } else { end }
}

fn always_holds(condition: &Term, known: &Known) -> bool {
    let Form::Binary(AtMost, sides) = &condition.form else { return false };
    let [left, right] = [0, 1].map(|side| reach_among(&sides[side], known));
    left[HIGH] <= right[LOW] && left[HIGH] <= EXACT
}

/// `N * M <= 1e6` as a bound on M, and `a + b == n` as two on b. Chance would seldom meet those.
fn isolated(condition: &Term, own: &Term, known: &Known) -> Option<Vec<(usize, Bound)>> {
    let Form::Binary(sign @ (AtMost | Equal), sides) = &condition.form else { return None };
    let reads = |term: &Term| {
        regex!(r"\w+(\[i\]|\(\w+\))?")
            .find_iter(&term.to_string())
            .any(|it| it.as_str() == own.to_string())
    };
    [(Add, Subtract), (Multiply, Divide)].into_iter().find_map(|(operator, inverse)| {
        let (owns, others): (Vec<&Term>, Vec<_>) =
            parts(&sides[0], operator).into_iter().partition(|it| *it == own);
        let can_be_undone = |it: &&Term| {
            !reads(it) && (operator == Add || *sign == AtMost && reach_among(it, known)[LOW] >= 1.0)
        };
        if owns.len() != 1 || reads(&sides[1]) || !others.iter().all(can_be_undone) {
            return None;
        }
        let term = others
            .into_iter()
            .fold(sides[1].clone(), |rest, it| Term::binary(inverse, 0, rest, it.clone()));
        let bound = Bound { term, gap: 0, latest: None, is_a_guess: false };
        Some(
            [HIGH, LOW]
                .into_iter()
                .take(if *sign == Equal { 2 } else { 1 })
                .map(|side| (side, bound.clone()))
                .collect(),
        )
    })
}
