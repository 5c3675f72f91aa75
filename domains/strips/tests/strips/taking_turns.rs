use itertools::Itertools;
use oneloop::{Limit, Limits, Status};
use oneloop_solve::Choice;
use oneloop_strips::{Action, Planner, Request, STRATEGIES, Task, TaskBuilder};

/// Each switch may be on or off, and the one coin buys one of two prizes, so no estimate sees that
/// both cannot be had until it is spent.
fn plateau(switches: usize, copies: usize) -> Planner {
    let mut task = Task::builder().start(["coin"]).goal(["cake", "tea"]);
    let on: Vec<_> = (0..switches).map(|switch| format!("on {switch}")).collect();
    for fact in &on {
        task = task.action(Action::new("switch on").forbids([fact]).adds([fact]));
        task = task.action(Action::new("switch off").requires([fact]).deletes([fact]));
    }
    let buy = |prize| Action::new("buy").requires(["coin"]).deletes(["coin"]).adds([prize]);
    for fact in on.iter().cycle().take(switches * copies) {
        task = task.action(buy("cake").requires([fact])).action(buy("tea").forbids([fact]));
    }
    Planner::new(&task.build().unwrap(), &Limits::none()).unwrap()
}

#[test]
fn races_leave_the_search_complete() {
    let planner = plateau(14, 12);
    for outcome in [planner.solve(&Limits::none()), planner.solve_optimally(&Limits::none())] {
        assert_eq!(outcome.unwrap().status(), Status::Unsolvable);
    }
}

#[test]
fn all_searches_count_against_the_expansion_limit() {
    // Three coins for four prizes, which no pair of facts gives away.
    let (coins, prizes) = (["a", "b", "c"], ["w", "x", "y", "z"]);
    let switches = (0..30).map(|switch| format!("on {switch}"));
    let task = switches.fold(Task::builder().start(coins).goal(prizes), |task, on| {
        let buy = |(coin, prize)| {
            Action::new("buy").requires([coin, on.as_str()]).deletes([coin]).adds([prize])
        };
        let purchases = coins.into_iter().cartesian_product(prizes).map(buy).collect_vec();
        purchases
            .into_iter()
            .fold(task.action(Action::new("switch").adds([&on])), TaskBuilder::action)
    });
    let planner = Planner::new(&task.build().unwrap(), &Limits::none()).unwrap();
    for most in (0..30_000).step_by(7000) {
        let outcome = planner.solve(&Limits::none().expansions(most)).unwrap();
        assert_eq!(outcome.status(), Status::Stopped(Limit::Expansions));
        assert_eq!(outcome.statistics().expanded, most);
    }
}

/// Each task has 3,000 objects, and a plan with a step for each.
#[test]
fn long_easy_plans_take_few_states() {
    let name = |number: usize| format!("at {number}");
    let wide = (0..3000)
        .fold(Task::builder(), |task, number| task.action(Action::new("do").adds([name(number)])));
    let step = |number| {
        Action::new("go").requires([name(number)]).deletes([name(number)]).adds([name(number + 1)])
    };
    let long = (0..3000).map(step).fold(Task::builder().start([name(0)]), TaskBuilder::action);
    for task in [wide.goal((0..3000).map(name)), long.goal([name(3000)])] {
        let outcome = task.build().unwrap().solve().unwrap();
        assert_eq!(outcome.cost(), Some(3000.0));
        // Expanding each state on the way would generate 4.5 million.
        assert!(outcome.statistics().generated < 300_000, "{:?}", outcome.statistics());
    }
}

/// Twenty lamps that each need a switch and then a test, in any of very many orders.
#[test]
fn stubborn_sets_try_one_order_of_what_does_not_interfere() {
    let lamps = || (0..20).map(|lamp| [format!("on {lamp}"), format!("tested {lamp}")]);
    let task = lamps().fold(Task::builder(), |task, [on, tested]| {
        let test = Action::new("test").requires([&on]).deletes([&on]).adds([tested]);
        task.action(Action::new("switch").adds([on])).action(test)
    });
    let planner =
        Planner::new(&task.goal(lamps().flatten()).build().unwrap(), &Limits::none()).unwrap();
    let mut request = Request::default();
    (request.optimal, request.options) =
        (true, Choice::named("portfolio", STRATEGIES).unwrap().into());
    let record = request.solve(&planner, &Limits::none().expansions(2000), &mut ()).unwrap().record;
    assert_eq!((record.steps, record.optimal), (Some(60), true));
}
