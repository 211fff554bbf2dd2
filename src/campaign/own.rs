//! Campaigns against a problem's own solvers, or a catalogued fault in place of the fast one.

use super::{Campaign, Conclusion, Enumerated, Finding, Held, Origin};
use crate::harness::audit::audited;
use crate::harness::blame::{Blame, Evidence, Miss, first_miss};
use crate::harness::exhaustive::enumerate;
use crate::harness::plan::Plan;
use crate::harness::property::Property;
use crate::harness::{Found, Halt, Search, Tester};
use crate::problem::{Input, Problem};

/// A law, and the audit, get one case for this many of the search.
const LAW_SHARE: u64 = 100;

type Broken<P> = (Property<P>, Found);

/// The first of the solvers' properties that an input breaks.
pub(crate) fn broken_by<P: Problem>(input: &Input) -> Result<Option<Broken<P>>, Halt> {
    for property in Property::<P>::all().filter(|it| !matches!(it, Property::Audit)) {
        if let Some(failure) = property.test(input)? {
            return Ok(Some((property, Found { input: input.clone(), failure })));
        }
    }
    Ok(None)
}

impl Campaign<'_> {
    /// Searches for a failure of `agreement`. The fast solver is then held to the known answers
    /// and the laws too, and to the problem's enumeration if this `is_exhaustive`.
    pub(crate) fn verify<P: Problem>(
        &self,
        agreement: Property<P>,
        search: Search,
        is_exhaustive: bool,
    ) -> Result<Conclusion, Halt> {
        let (seed, is_fast) = (search.seed(), matches!(agreement, Property::Agreement));
        let saved = if is_fast { self.saved(false)? } else { Vec::new() };
        let mut plan = audited::<P>(Plan::new(self.task, seed, 1)?);
        let mut pass = match self.run(search, &saved, &mut plan, &agreement)? {
            Conclusion::Passed(pass) if is_fast => pass,
            conclusion => return Ok(conclusion),
        };
        let cases = pass.coverage.cases();
        let failed = |finding: Finding, is_enumerated: bool| {
            let origin = Some(Origin { seed, cases, is_enumerated });
            Ok(Conclusion::Failed(Finding { origin, ..finding }.into()))
        };

        if let Some(miss) = first_miss::<P>()? {
            return failed(self.missed::<P>(miss), false);
        }
        let each = search.length().unwrap_or(cases).div_ceil(LAW_SHARE);
        for property in Property::<P>::all().skip(1) {
            let saved = if matches!(property, Property::Law(_)) { &saved[..] } else { &[] };
            if let Conclusion::Failed(finding) =
                self.run(search.of(each), saved, &mut property.plan(seed), &property)?
            {
                return failed(*finding, false);
            }
        }
        let (known_answers, laws) = (P::KNOWN_ANSWERS.len() as u64, P::LAWS.len() as u64);
        pass.held = Some(Held { known_answers, laws, cases: each });

        if let Some(whole) = P::ENUMERATION.filter(|_| is_exhaustive) {
            let work = || enumerate(&whole, search.threads(), self.monitor);
            let (comparisons, found) = self.counting("enumerating", Some(whole.parts), work)?;
            if let Some(found) = found {
                return failed(self.pursue(&agreement, found), true);
            }
            let (covered, not_covered) = (whole.covered, whole.not_covered);
            pass.enumerated = Some(Enumerated { comparisons, covered, not_covered });
        }
        Ok(Conclusion::Passed(pass))
    }

    /// Holds one input to `agreement`, and the fast solver to the laws too.
    pub(crate) fn examine_own<P: Problem>(
        &self,
        agreement: Property<P>,
        input: Input,
    ) -> Result<Option<Finding>, Halt> {
        if let Property::Fault(_) = agreement {
            let failure = agreement.test(&input)?;
            return Ok(failure.map(|failure| self.pursue(&agreement, Found { input, failure })));
        }
        Ok(broken_by::<P>(&input)?.map(|(property, found)| self.pursue(&property, found)))
    }

    /// A missed known answer is shrunk if the solvers disagree on it too.
    pub(crate) fn missed<P: Problem>(&self, Miss { solver, found }: Miss) -> Finding {
        match broken_by::<P>(&found.input) {
            Ok(Some((property, found))) => self.pursue(&property, found),
            _ => self.keep(
                found,
                Blame::Solver { name: solver, evidence: Evidence::SharedMiss, law: None },
            ),
        }
    }
}
