use oneloop_files::did_you_mean;

use crate::{Result, SearchArgs, bail};

const DEFAULT_FACTOR: f64 = 2.0;
const DEFAULT_WIDTH: usize = 1000;

/// The strategy that the user asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Choice {
    /// The domain's best. Left to the harness, that is A\*.
    Auto,
    /// Breadth-first.
    Bfs,
    /// Depth-first.
    Dfs,
    /// Cheapest-first.
    Dijkstra,
    /// Greedy best-first.
    Greedy,
    /// A\*.
    AStar,
    /// Weighted A\* with this factor.
    WeightedAStar(f64),
    /// A beam of this width.
    Beam(usize),
    /// IDA\*.
    Ida,
    /// The expression given as `--priority`.
    Priority,
    /// One of the names that the domain gave to [`Runner::new`](crate::Runner::new).
    Own(&'static str),
}

impl Choice {
    pub(crate) const COMPARED: [Self; 6] =
        [Self::Bfs, Self::Dfs, Self::Dijkstra, Self::Greedy, Self::AStar, Self::Auto];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::Dijkstra => "dijkstra",
            Self::Greedy => "greedy",
            Self::AStar => "astar",
            Self::WeightedAStar(_) => "weighted-astar",
            Self::Beam(_) => "beam",
            Self::Ida => "ida",
            Self::Priority => "priority",
            Self::Own(name) => name,
        }
    }

    pub(crate) fn from_args(args: &SearchArgs, own: &[&'static str]) -> Result<Self> {
        let weighted = Self::WeightedAStar(args.factor.unwrap_or(DEFAULT_FACTOR));
        let beam = Self::Beam(args.beam_width.map_or(DEFAULT_WIDTH, usize::from));
        let implied = [
            (args.factor.is_some(), weighted, "--factor"),
            (args.beam_width.is_some(), beam, "--width"),
            (args.priority.is_some(), Self::Priority, "--priority"),
        ];
        let implied = implied.into_iter().find(|(given, ..)| *given);
        let Some(name) = &args.strategy else {
            return Ok(implied.map_or(Self::Auto, |(_, choice, _)| choice));
        };
        let own = own.iter().map(|name| Self::Own(name));
        let all: Vec<_> =
            Self::COMPARED.into_iter().chain([weighted, beam, Self::Ida]).chain(own).collect();
        let Some(&choice) = all.iter().find(|choice| choice.name().eq_ignore_ascii_case(name))
        else {
            let names: Vec<_> = all.iter().map(|choice| choice.name()).collect();
            bail!(
                "there is no strategy `{name}` among {}{}",
                names.join(", "),
                did_you_mean(name, &names)
            );
        };
        let is_own_beam = matches!(choice, Self::Own(name) if name.ends_with("beam"));
        match implied {
            Some((_, Self::Beam(_), _)) if is_own_beam => Ok(choice),
            Some((_, needed, flag)) if needed != choice => {
                bail!("{flag} goes with --strategy {}", needed.name())
            }
            _ => Ok(choice),
        }
    }
}
