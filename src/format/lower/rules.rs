//! Rules across rounds, sums and `let`.

use super::super::error::Mistake;
use super::super::lowered::Operator::{self, Add, AtLeast, AtMost, Greater, Less, Multiply};
use super::super::lowered::{Expression, INDEX, Kind, Node, Rule, RuleKind, Slot, Statement, Sum};
use super::super::tree::{Name, Term};
use super::Lowerer;
use crate::describe::{Domain, Trend};

impl Lowerer {
    pub(super) fn rule(
        &mut self,
        start: usize,
        text: String,
        kind: RuleKind,
        names: &[Name],
    ) -> Result<Option<Statement>, Mistake> {
        let Some(first_slot) = self.repeats.last().map(|repeat| repeat.first_slot) else {
            let fix = "indent it below a `repeat`; a list takes it in front, as in `distinct 1 <= A[N] <= 9`";
            return Err(Mistake::new(start, "this rule stands outside any `repeat`", fix));
        };
        let mut fields = Vec::new();
        for &Name { place, text: ref name } in names {
            let slot = self.known(name, place)?;
            let may_be_a_word = matches!(kind, RuleKind::Series(Trend::Distinct));
            let is_fit = match self.lowered.names[slot].kind {
                Kind::Number(_) => true,
                Kind::Word(_) => may_be_a_word,
                _ => false,
            };
            if !is_fit || slot < first_slot || fields.contains(&slot) {
                let cause =
                    format!("`{name}` is no single field of this `repeat`, or is named twice");
                return Err(Mistake::new(
                    place,
                    cause,
                    "a rule is about numbers that each round has",
                ));
            }
            fields.push(slot);
        }
        let is_reversed = !fields.is_sorted();
        fields.sort_unstable();
        let is_number = |slot: &Slot| matches!(self.lowered.names[*slot].kind, Kind::Number(_));
        let is_beside_its_fields = fields[0] >= self.block_start;
        let kind = match (kind, fields.len()) {
            (RuleKind::Series(Trend::Distinct), count) if count > 1 || !is_number(&fields[0]) => {
                RuleKind::Distinct
            }
            (RuleKind::Series(_), 1) => kind,
            (RuleKind::Graph(_) | RuleKind::Polygon(_), 2) => {
                self.check_pair(start, &fields, kind, first_slot)?;
                if self.join_pair(start, &fields, kind)? {
                    return Ok(None);
                }
                kind
            }
            _ => {
                return Err(Mistake::new(
                    start,
                    "this rule has the wrong number of names",
                    "write `increasing t`, `tree u, v` or `convex x, y`",
                ));
            }
        };

        let index = self.lowered.rules.len();
        let is_a_pair = matches!(kind, RuleKind::Graph(_) | RuleKind::Polygon(_));
        let made = if is_a_pair { &fields[..] } else { &fields[fields.len() - 1..] };
        let is_shared = made.iter().any(|&slot| self.lowered.names[slot].rule.is_some());
        if is_a_pair || is_beside_its_fields && !is_shared {
            made.iter().for_each(|&slot| self.lowered.names[slot].rule = Some(index));
        }
        if is_shared || kind == RuleKind::Distinct || !is_beside_its_fields {
            self.allow_retries();
        }
        self.lowered.rules.push(Rule { text, place: start, kind, fields, is_reversed, path: None });
        self.repeats.last_mut().into_iter().for_each(|repeat| repeat.rules.push(index));
        Ok(Some(Statement::Rule(index)))
    }

    /// Has the graph whose edges have these two `names` hold a path between two `ends`.
    pub(super) fn path(
        &mut self,
        start: usize,
        names: &[Name],
        ends: &[Term; 2],
    ) -> Result<(), Mistake> {
        let [u, v] = [0, 1].map(|end| self.known(&names[end].text, start));
        let (u, v, mut ends) = (u?, v?, [self.whole(&ends[0])?, self.whole(&ends[1])?]);
        let first_slot = self.repeats.last().map_or(0, |repeat| repeat.first_slot);
        if let Some(end) =
            ends.iter().find(|it| it.reads(&|slot| slot == INDEX || slot >= first_slot))
        {
            let fix = "name only what comes before the `repeat`";
            return Err(Mistake::new(
                end.place,
                "this end of the path changes from round to round",
                fix,
            ));
        }
        ends.rotate_left(usize::from(v < u));
        let rule = self.lowered.names[u].rule.map(|it| &mut self.lowered.rules[it]);
        if rule.is_some_and(|it| it.path.replace(ends).is_some()) {
            return Err(Mistake::new(
                start,
                "a graph can have one `path` only",
                "plant the others with --map",
            ));
        }
        Ok(())
    }

    /// Checks the ends of a graph's edges, or the coordinates of a polygon's corners.
    fn check_pair(
        &self,
        start: usize,
        pair: &[Slot],
        kind: RuleKind,
        first_slot: Slot,
    ) -> Result<(), Mistake> {
        let is_a_graph = matches!(kind, RuleKind::Graph(_));
        let bounds = [0, 1].map(|end| self.lowered.names[pair[end]].bounds());
        // The second end of an edge may follow from the first.
        let moves =
            |slot: Slot| slot == INDEX || slot >= first_slot && !(is_a_graph && slot == pair[0]);
        let is_unsteady = bounds.iter().any(|it| it.low.reads(&moves) || it.high.reads(&moves));
        let (cause, fix) = if bounds.iter().any(|it| it.domain != Domain::All || it.pool.is_some())
        {
            ("take every number between their bounds", "leave out `prime` or `in`")
        } else if self.block_start != first_slot || is_unsteady {
            let fix = "put it right in the `repeat`, and let no bound use `i`; a rooted tree is `1 <= parent[N-1] <= i`";
            (
                "need the same bounds in every round",
                if is_a_graph {
                    fix
                } else {
                    "put it right in the `repeat`, and bound both by what comes before that"
                },
            )
        } else if !is_a_graph && self.repeats.last().is_some_and(|it| !it.is_counted) {
            ("need a count", "write `repeat N:`, or plant the polygon with --map")
        } else {
            return Ok(());
        };
        let both = if is_a_graph { "the ends of an edge" } else { "the corners of a polygon" };
        Err(Mistake::new(start, format!("{both} {cause}"), fix))
    }

    /// Says whether an earlier rule on the same graph has taken this one in.
    fn join_pair(&mut self, start: usize, ends: &[Slot], kind: RuleKind) -> Result<bool, Mistake> {
        for index in ends.iter().filter_map(|&slot| self.lowered.names[slot].rule) {
            let rule = &mut self.lowered.rules[index];
            match (rule.kind, kind) {
                (RuleKind::Graph(earlier), RuleKind::Graph(graph)) if rule.fields == ends => {
                    rule.kind = RuleKind::Graph(earlier | graph);
                    return Ok(true);
                }
                (RuleKind::Graph(_) | RuleKind::Polygon(_), _) => {
                    return Err(Mistake::new(
                        start,
                        "a field can belong to one graph or polygon only",
                        "leave the other to --validator",
                    ));
                }
                _ => {}
            }
        }
        Ok(false)
    }

    pub(super) fn sum(
        &mut self,
        start: usize,
        text: String,
        [term, cap]: [&Term; 2],
        sign: Operator,
        earlier: &[Statement],
    ) -> Result<Statement, Mistake> {
        let (term, cap) = (self.term(term)?, self.term(cap)?);
        let places = term.places.max(cap.places);
        let step = i128::from(sign == Greater) - i128::from(sign == Less);
        let (term, cap) = (term.with_places(places)?, cap.with_places(places)?.plus(step)?);

        let is_field =
            |&slot: &Slot| matches!(self.lowered.names[slot].kind, Kind::Number(_) | Kind::Word(_));
        let own =
            self.visible.iter().copied().filter(|&slot| slot >= self.block_start).filter(is_field);
        let limits = [!matches!(sign, Less | AtMost), !matches!(sign, Greater | AtLeast)];
        let (list, stand_in) = self.least_sum(&term).filter(|_| !limits[0]).unzip();
        let steered = stand_in.as_ref().unwrap_or(&term);
        let mut fields: Vec<Slot> =
            own.filter(|&slot| steered.reads(&|read| read == slot)).collect();
        // A cap that is not known in time can only be checked.
        fields.retain(|&field| !cap.reads(&|slot| slot >= field));
        let index = self.lowered.sums.len();
        let list = list.filter(|&list| !cap.reads(&|slot| slot >= list));
        fields.iter().chain(&list).for_each(|&slot| self.lowered.names[slot].sums.push(index));
        let [total, last_cap] = [(); 2].map(|()| self.new_slot("", start, Kind::Computed));
        let varies =
            |slot: Slot| slot >= self.nesting_start || !self.lowered.names[slot].is_a_field();
        let is_cap_known = !cap.reads(&varies);
        let moves = |it: &Expression| it.reads(&|slot| varies(slot) && !fields.contains(&slot));
        let has_moving_bounds = |&slot: &Slot| match &self.lowered.names[slot].kind {
            Kind::Word(shape) => shape.counts.iter().flatten().any(moves),
            Kind::Number(bounds) => moves(&bounds.low) || limits[0] && moves(&bounds.high),
            _ => false,
        };
        let is_in_one_repeat = self.depth == 2 && self.repeats.len() == 1;
        let is_steady =
            is_in_one_repeat && !moves(steered) && !fields.iter().any(has_moving_bounds);
        let conditions = self.conditions_on(&fields, earlier);
        self.lowered.sums.push(Sum {
            text,
            term,
            cap,
            limits,
            is_cap_known,
            is_steady,
            only_grows: false,
            total,
            last_cap,
            stand_in,
            conditions,
            fields,
        });
        self.allow_retries();
        Ok(Statement::Sum(index))
    }

    fn conditions_on(&self, fields: &[Slot], block: &[Statement]) -> Vec<Expression> {
        let is_another = |slot: Slot| {
            !fields.contains(&slot) || !matches!(self.lowered.names[slot].kind, Kind::Number(_))
        };
        let of = |statement: &Statement| match statement {
            Statement::Line(inner) => self.conditions_on(fields, inner),
            Statement::Where(inner, it) => {
                let own = Some(it.holds.clone()).filter(|it| !it.reads(&is_another));
                self.conditions_on(fields, inner).into_iter().chain(own).collect()
            }
            _ => Vec::new(),
        };
        block.iter().filter(|_| fields.len() <= 2).flat_map(of).collect()
    }

    /// If the term is the sum of a list of this block: that list, and its length times its lower bound.
    fn least_sum(&self, term: &Expression) -> Option<(Slot, Expression)> {
        let Node::Fold(Add, slot) = term.node else { return None };
        let Kind::List(list) = &self.lowered.names[slot].kind else { return None };
        let low = list.bounds.low.as_constant().filter(|_| slot >= self.block_start)?;
        let mut factors = list.extent.rows.iter().chain([&list.extent.length]);
        let least = factors.try_fold(Expression::constant(term.place, low), |all, it| {
            Expression::binary(Multiply, term.place, term.places, [all, it.clone()]).ok()
        });
        Some((slot, least.filter(|_| low >= 0)?))
    }

    pub(super) fn assignment(
        &mut self,
        declared: &Name,
        value: &Term,
    ) -> Result<Statement, Mistake> {
        let (name, value) = (&declared.text, self.term(value)?);
        let slot = match self
            .lookup(name)
            .filter(|&slot| matches!(self.lowered.names[slot].kind, Kind::Computed))
        {
            Some(slot) => slot,
            None => {
                let slot = self.declare(declared, Kind::Computed)?;
                self.lowered.names[slot].places = value.places;
                slot
            }
        };
        let places = self.lowered.names[slot].places;
        if value.places > places {
            let cause = format!("this has more decimal places than `{name}` was declared with");
            return Err(Mistake::new(
                value.place,
                cause,
                format!("declare it as `let {name} = 0.00`"),
            ));
        }
        self.allow_retries();
        Ok(Statement::Let(slot, value.with_places(places)?))
    }
}
