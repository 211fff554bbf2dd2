//! Campaigns against a problem's own solvers, or a catalogued fault in place of the fast one.

use super::{Campaign, Conclusion, Enumerated, Finding, Held, Origin};
use crate::harness::audit::audited;
use crate::harness::blame::{Blame, Evidence, Miss, first_miss};
use crate::harness::exhaustive::enumerate;
use crate::harness::plan::Plan;
use crate::harness::property::Property;
use crate::harness::{End, Found, Halt, Reduced, Search, Tester};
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
    /// Searches for a failure of agreement. If the subject `is_fast`, it is then held to the known
    /// answers and the laws too, and to the problem's enumeration if this `is_exhaustive`.
    pub(crate) fn verify<P: Problem>(
        &self,
        search: Search,
        is_fast: bool,
        is_exhaustive: bool,
    ) -> Result<Conclusion, Halt> {
        let seed = search.seed;
        let saved = if is_fast { self.saved(false)? } else { Vec::new() };
        let mut plan = audited::<P>(Plan::new(self.task, seed, 1)?);
        let mut pass = match self.run(search, &saved, &mut plan)? {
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
                self.against(&property).run(search.of(each), saved, &mut property.plan(seed))?
            {
                return failed(*finding, false);
            }
        }
        let (known_answers, laws) = (P::KNOWN_ANSWERS.len() as u64, P::LAWS.len() as u64);
        pass.held = Some(Held { known_answers, laws, cases: each });

        if let Some(whole) = P::ENUMERATION.filter(|_| is_exhaustive) {
            let work = || enumerate(&whole, search.jobs, self.monitor);
            let (comparisons, found) = self.counting("enumerating", Some(whole.parts), work)?;
            if let Some(found) = found {
                return failed(self.pursue(found), true);
            }
            let (covered, not_covered) = (whole.covered, whole.not_covered);
            pass.enumerated = Some(Enumerated { comparisons, covered, not_covered });
        }
        Ok(Conclusion::Passed(pass))
    }

    /// Holds one input to agreement, and to the laws too if the subject `is_fast`.
    pub(crate) fn examine_own<P: Problem>(
        &self,
        input: Input,
        is_fast: bool,
    ) -> Result<Option<Finding>, Halt> {
        if !is_fast {
            return Ok(self
                .tester
                .test(&input)?
                .map(|failure| self.pursue(Found { input, failure })));
        }
        Ok(broken_by::<P>(&input)?.map(|(property, found)| self.against(&property).pursue(found)))
    }

    /// A missed known answer is shrunk if the solvers disagree on it too.
    pub(crate) fn missed<P: Problem>(&self, (solver, found): Miss) -> Finding {
        if let Ok(Some((property, found))) = broken_by::<P>(&found.input) {
            return self.against(&property).pursue(found);
        }
        let blame = Blame::Solver { name: solver, evidence: Evidence::SharedMiss, law: None };
        self.keep(Reduced { end: End::Finished, ..found.into() }, blame)
    }
}
