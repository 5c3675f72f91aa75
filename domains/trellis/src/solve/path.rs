use oneloop::Limits;
use oneloop::check::Checker;
use oneloop::heuristic::FromProblem;
use oneloop::store::Dense;
use oneloop_solve::{Amount, Answer, Choice, Driver, DynObserver, Options};
use serde::Serialize;

use crate::dag::{Aim, Dag};
use crate::error::Error;

/// A query for the best path on a [`Dag`]. `auto` is [`Choice::RANK`].
///
/// ```
/// use oneloop::Limits;
/// use oneloop_trellis::{Aim, Dag, PathRequest};
///
/// let dag = Dag::from_edges([("a", "b", 2.0), ("b", "c", 3.0), ("a", "c", 1.0)])?;
/// let answer = PathRequest::new(Aim::Longest).solve(&dag, &Limits::none(), &mut ())?;
/// assert_eq!(serde_json::to_value(answer)?["cost"], 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PathRequest {
    /// The first node; by default any that no edge enters.
    pub from: Option<String>,
    /// The last node; by default any that no edge leaves.
    pub to: Option<String>,
    /// Which path is best.
    pub aim: Aim,
    /// How to search.
    pub options: Options,
}

/// What a [`PathRequest`] adds to an answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PathDetails {
    /// Every node of the path, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<String>>,
}

impl PathRequest {
    /// A request for the best path of all.
    pub fn new(aim: Aim) -> Self {
        Self { from: None, to: None, aim, options: Options::default() }
    }

    /// Answers it on `dag`.
    ///
    /// # Errors
    /// When there is no such node, or the strategy cannot take the negative steps.
    pub fn solve(
        &self,
        dag: &Dag,
        limits: &Limits<'_>,
        observer: &mut dyn DynObserver,
    ) -> Result<Answer<PathDetails>, Error> {
        let walk = dag.walk(self.from.as_deref(), self.to.as_deref(), self.aim)?;
        let (mut driver, store) =
            (Driver::new(&self.options, limits, observer), &mut Dense::default());
        let is_by_rank = matches!(driver.choice(), Choice::Auto | Choice::RANK);
        if !is_by_rank && walk.has_negative_steps() {
            return Err(Error::NeedsRank);
        }
        driver.begin();
        driver.check(|| Checker::new(&walk, walk.start()).indexed().ranked())?;
        let outcome = if is_by_rank {
            driver.search_ranked(&walk, walk.start(), store, driver.observer())
        } else {
            driver.search_shared(&walk, walk.start(), store, &mut FromProblem, driver.observer())
        }?;
        let (mut record, found) =
            (driver.record(&outcome), outcome.solution().map(|path| walk.named(path)));
        record.cost = found.as_ref().map(|path| Amount::of(path.cost));
        record.steps = found.as_ref().map(|path| path.nodes.len() - 1);
        let path = found.map(|path| path.nodes.into_iter().map(str::to_owned).collect());
        Ok(Answer::new(record, PathDetails { path }))
    }
}
