use std::path::PathBuf;

use itertools::Itertools;
use oneloop::check::Checker;
use oneloop::store::Packed;
use oneloop::{Limit, Limits, Outcome, OutcomeOf, Path, Problem, Statistics};
use oneloop_files::write_atomically;
use oneloop_harness::{
    Answer, Choice, Exit, Job, Result, Runner, SearchArgs, bail, wait_for, warn,
};

use crate::collections::Numbered;
use crate::heuristics::{Guide, Measure};
use crate::plans::{cheapest, first};
use crate::{HeuristicKind, Move, Planner, State, Step, price};

/// The default search: greedy, with deferred evaluation and alternating queues.
const LAZY_GREEDY: &str = "lazy-greedy";
const MOST_GOALS_NAMED: usize = 10;

type Plan = Path<State, Step, f64>;

/// The arguments of `plan solve`.
#[derive(Debug, clap::Args)]
pub struct Solve {
    /// A PDDL domain, or a whole task in TOML
    domain: PathBuf,

    /// The PDDL problem
    problem: Option<PathBuf>,

    /// Find a cheapest plan, and prove it so
    #[arg(long)]
    optimal: bool,

    /// The estimate to go by [default: ff and landmarks in turn; lm-cut with --optimal, astar and
    /// ida; ff with other strategies]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    heuristic: Option<HeuristicKind>,

    /// Write the plan to this file, in the planning competitions' format
    #[arg(long, value_name = "FILE")]
    plan_file: Option<PathBuf>,

    #[command(flatten)]
    search: SearchArgs,
}

impl Solve {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = Runner::new(&self.search, &[LAZY_GREEDY])?;
        self.check_flags(runner.choices())?;
        runner.protect([&self.domain].into_iter().chain(&self.problem), &self.plan_file)?;
        let (mut loaded, mut best) = (None, None::<Plan>);
        let exit = runner.solve_one(|job| {
            // Loading is part of the first job, so that one time limit covers it and the search.
            let planner = match &mut loaded {
                Some(loaded) => loaded,
                None => loaded.insert(self.load(job)?),
            };
            let planner = match planner {
                Ok(planner) => planner,
                Err((limit, phase)) => {
                    let note = format!("The task was still being {phase}.");
                    return Ok(job.answer(&stopped(*limit)).note(note));
                }
            };
            if self.optimal && runner.choices() == [Choice::Bfs] && !planner.steps_cost_the_same() {
                bail!("these actions differ in cost, so bfs cannot give --optimal; use dijkstra");
            }
            let (answer, plan) = self.answer(planner, job)?;
            best = best.take().into_iter().chain(plan).min_by(|a, b| a.cost.total_cmp(&b.cost));
            Ok(answer)
        })?;
        if let (Some(path), Some(plan), Some(Ok(planner))) = (&self.plan_file, best, &loaded) {
            let is_unit = planner.unit == price::ONE && planner.costs.iter().all(|&cost| cost == 1);
            let kind = if is_unit { "unit" } else { "general" };
            write_atomically(path, |out| {
                plan.actions.iter().try_for_each(|step| writeln!(out, "{step}"))?;
                writeln!(out, "; cost = {} ({kind} cost)", plan.cost)
            })?;
        } else if let Some(path) = self.plan_file.as_ref().filter(|path| path.is_file()) {
            warn(format!(
                "no plan was found, so {} still holds what it held before",
                path.display()
            ));
        }
        Ok(exit)
    }

    /// The grounded task, or the limit that came first and what it cut short.
    fn load(&self, job: &Job) -> Result<Result<Planner, (Limit, &'static str)>> {
        let (domain, problem) = (self.domain.clone(), self.problem.clone());
        let task =
            match wait_for(job.signal(), move || super::read_task(&domain, problem.as_deref())) {
                Ok(task) => task?,
                Err(limit) => return Ok(Err((limit, "read"))),
            };
        // To stop by itself, grounding would first have to free all that it has built.
        let planner =
            wait_for(job.signal(), move || Planner::new(&task, &Limits::none())).flatten();
        Ok(planner.inspect(|planner| self.warn_about(planner)).map_err(|limit| (limit, "grounded")))
    }

    fn check_flags(&self, choices: &[Choice]) -> Result<()> {
        use Choice::{AStar, Auto, Bfs, Dfs, Dijkstra, Ida};
        match (choices, self.heuristic) {
            ([choice @ (Bfs | Dfs | Dijkstra)], Some(_)) => {
                bail!("--strategy {} uses no --heuristic", choice.name())
            }
            (_, Some(kind)) if self.optimal && !kind.is_admissible() => {
                bail!("--optimal needs a heuristic that never overshoots: lm-cut, h-max or blind")
            }
            ([choice], _)
                if self.optimal && ![Auto, AStar, Ida, Dijkstra, Bfs].contains(choice) =>
            {
                bail!("{} proves no least cost, so it does not go with --optimal", choice.name())
            }
            _ => Ok(()),
        }
    }

    fn warn_about(&self, planner: &Planner) {
        planner.warnings().iter().for_each(warn);
        if self.optimal && !planner.is_exact {
            warn(
                "the costs have too many digits to be added exactly, so no plan is proved the cheapest",
            );
        }
    }

    fn answer(&self, planner: &Planner, job: &mut Job) -> Result<(Answer, Option<Plan>)> {
        let choice = match job.choice() {
            Choice::Auto if self.optimal => Choice::AStar,
            Choice::Auto => Choice::Own(LAZY_GREEDY),
            choice => choice,
        };
        let outcome = planner.plan(self.search(planner, choice, job)?);
        let mut answer = job.answer(&outcome).strategy(choice.name());
        let goals = planner.unreachable_goals();
        if !goals.is_empty() {
            let more = if goals.len() > MOST_GOALS_NAMED { ", …" } else { "." };
            let named = goals.iter().take(MOST_GOALS_NAMED).join(", ");
            answer = answer.note(format_args!("No plan can make this hold: {named}{more}"));
            answer = answer.field("unreachable_goals", goals);
        }
        if let Some(plan) = outcome.solution() {
            let steps = plan.actions.iter().map(Step::to_string).collect_vec();
            answer = answer.field("actions", &steps).text(|| steps.join("\n"));
        }
        Ok((
            answer.field("state_bytes", &size_of_val(planner.start().as_ref())),
            outcome.into_solution(),
        ))
    }

    fn search(
        &self,
        planner: &Planner,
        choice: Choice,
        job: &mut Job,
    ) -> Result<OutcomeOf<Planner>> {
        let limits = job.limits();
        let guide = |default, measure| {
            Guide::new(planner, self.heuristic.unwrap_or(default), measure, &limits)
        };
        let guide = match choice {
            Choice::Own(_) if self.heuristic.is_none() => Guide::pair(planner, None, &limits),
            Choice::Own(_) | Choice::Greedy => guide(HeuristicKind::Ff, Measure::Steps),
            Choice::AStar | Choice::Ida => guide(HeuristicKind::LmCut, Measure::Cost),
            Choice::Bfs | Choice::Dfs | Choice::Dijkstra => Ok(Guide::blind(&limits)),
            _ => guide(HeuristicKind::Ff, Measure::Cost),
        };
        job.restart_clock();
        job.set_cost_unit(1.0 / price::to_number(planner.unit));
        let mut guide = match guide {
            Ok(guide) => guide,
            Err(limit) => return Ok(stopped(limit)),
        };
        job.check_with(&mut guide, || Checker::new(planner, planner.start()))?;
        let state_name = |state: &State| news(planner, state);
        let action_name = |action: &Move| planner.step(*action).to_string();
        let is_plain_and_blind = guide.is_blind && !matches!(choice, Choice::Own(_));
        if let Some(narrow) = planner.narrow().filter(|_| is_plain_and_blind) {
            let (tracer, store) =
                (job.tracer_naming(state_name, action_name), &mut Packed::default());
            match job.setup(&narrow, store).strategy(choice).observer(tracer).run(planner.start()) {
                // The search begins again below, in 64 bits.
                Err(error) if error.downcast_ref() == Some(&oneloop::Error::Overflow) => {}
                outcome => return Ok(outcome?.map_path(widen)),
            }
        }
        let tracer = job.tracer_naming(state_name, action_name);
        if self.optimal && job.choice() == Choice::Auto && self.heuristic.is_none() {
            return Ok(cheapest::find(planner, guide, tracer, &limits)?);
        }
        if let Choice::Own(_) = choice {
            return Ok(first::find(planner, guide, self.heuristic.is_none(), tracer, &limits)?);
        }
        job.setup(planner, &mut Packed::default())
            .strategy(choice)
            .heuristic(guide)
            .observer(tracer)
            .run(planner.start())
    }
}

/// The facts of `state` that do not hold at the start.
fn news(planner: &Planner, state: &State) -> String {
    let old: Numbered<_> = planner.facts(&planner.start()).into_iter().collect();
    let new = planner.facts(state).into_iter().filter(|fact| !old.contains(fact)).join(" ");
    if *state == planner.start() { "start".to_owned() } else { new }
}

fn widen(path: Path<State, Move, u32>) -> Path<State, Move, u64> {
    Path { states: path.states, actions: path.actions, cost: path.cost.into() }
}

fn stopped(limit: Limit) -> Outcome<State, Move, u64> {
    Outcome::stopped(limit, None, Statistics::default())
}
