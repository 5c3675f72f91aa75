use oneloop::check::Checker;
use oneloop_files::Source;
use oneloop_trellis::{Aim, Dag, DagReader, Error};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Edge = (String, String, f64);

fn random_edges(rng: &mut ChaCha8Rng) -> Vec<Edge> {
    let mut names: Vec<_> = (0..8).map(|node| format!("n{node}")).collect();
    names.shuffle(rng);
    let mut edge = || {
        let from = rng.random_range(0..7);
        let (to, cost) = (rng.random_range(from + 1..8), rng.random_range(-9..=9));
        (names[from].clone(), names[to].clone(), f64::from(cost))
    };
    (0..14).map(|_| edge()).collect()
}

/// The cost of every path from `node` to `to`, or without it to where no edge leads on.
fn every_cost(edges: &[Edge], node: &str, to: Option<&str>) -> Vec<f64> {
    let onward: Vec<_> = edges.iter().filter(|edge| edge.0 == node).collect();
    if to.map_or(onward.is_empty(), |to| to == node) {
        return vec![0.0];
    }
    let through = |(_, next, cost): &Edge| {
        every_cost(edges, next, to).into_iter().map(|rest| cost + rest).collect::<Vec<_>>()
    };
    onward.into_iter().flat_map(through).collect()
}

#[test]
fn it_finds_what_trying_every_path_finds() {
    for seed in 0..400 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let edges = random_edges(rng);
        let from = rng.random_bool(0.6).then_some(&*edges[0].0);
        let to = rng.random_bool(0.6).then_some(&*edges[1].1);
        let is_start =
            |node: &&str| from.map_or(edges.iter().all(|e| e.1 != *node), |f| f == *node);
        let starts = edges.iter().map(|edge| &*edge.0).filter(is_start);
        let costs: Vec<_> = starts.flat_map(|start| every_cost(&edges, start, to)).collect();

        let dag = Dag::from_edges(edges.clone()).unwrap();
        for (aim, better) in [(Aim::Cheapest, f64::min as fn(_, _) -> _), (Aim::Longest, f64::max)]
        {
            let walk = dag.walk(from, to, aim).unwrap();
            let path = walk.solve().unwrap();
            let best = costs.iter().copied().reduce(better);
            assert_eq!(path.as_ref().map(|path| path.cost), best, "seed {seed}");
            let step = |pair: &[&str]| {
                let parallel = edges.iter().filter(|e| e.0 == pair[0] && e.1 == pair[1]);
                parallel.map(|edge| edge.2).reduce(better).unwrap()
            };
            assert_eq!(path.map(|path| path.nodes.windows(2).map(step).sum()), best);
            let report = Checker::new(&walk, walk.start()).indexed().ranked().run();
            assert!(report.is_sound(), "seed {seed}: {report}");
        }
    }
}

#[test]
fn the_cycle_named_is_one() {
    for seed in 0..200 {
        let mut edges = random_edges(&mut ChaCha8Rng::seed_from_u64(seed));
        let (from, to, _) = edges[3].clone();
        edges.insert(7, (to.clone(), if seed % 4 == 0 { to } else { from }, 1.0));
        let Err(Error::Cycle(cycle)) = Dag::from_edges(edges.clone()) else {
            panic!("seed {seed}")
        };
        assert!(cycle.len() > 1 && cycle.first() == cycle.last());
        assert!(
            cycle.windows(2).all(|pair| edges.iter().any(|e| e.0 == pair[0] && e.1 == pair[1]))
        );
    }
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let chain = || (0..200_000).map(|node: u32| (node.to_string(), (node + 1).to_string(), 1.0));
    let dag = Dag::from_edges(chain()).unwrap();
    let path = dag.walk(None, None, Aim::Longest).unwrap().solve().unwrap().unwrap();
    assert_eq!(path.nodes.len(), 200_001);
    assert!(Dag::from_edges(chain().chain([("200000".into(), "0".into(), 1.0)])).is_err());
}

#[test]
fn tables_are_read_as_people_save_them() {
    let cheapest = |text| {
        let dag = DagReader::default()
            .parse(&Source::new("edges", text))
            .map_err(|error| error.to_string())?;
        Ok::<_, String>(dag.walk(None, None, Aim::Cheapest).unwrap().solve().unwrap().unwrap().cost)
    };
    for text in [
        "from,to,cost\nstart,b,2.5\nb,end,-1\nstart,end,4",
        "My project\n\nDays;Target;Source\n2,5;b;start\n-1;end;b\n;;\n4;end;start\n",
        "start end 4\nstart b 2.5\nb end -1\n",
        "from_node_id,to_node_id,cost\n# a note\n#1,#2,1.5\n",
        "from,to,cost\na,b,1\n# a,c,0.1\nb,c,0.5\n",
        "from,to,cost,is_closed\na,b,1.5,no\na,b,1,yes\n",
        "s,#,1\n#,t,0.5\ns,t,9\n",
        "# a c 0.1\na b 1\nb c 0.5\n",
    ] {
        assert_eq!(cheapest(text), Ok(1.5), "{text}");
    }
    for (text, message) in [
        ("from,to,cost\na,b,x", "edges:2: `x` is not a plain number"),
        ("from,to,cost\na,b,2,5", "edges:2: an edge has 3 cells"),
        ("from,to,price\na,b,1", "edges:1: there is no column `cost`"),
        ("a,b,1\nb,a,1", "edges: the edges form a cycle: a -> b -> a"),
    ] {
        assert!(cheapest(text).unwrap_err().starts_with(message), "{:?}", cheapest(text));
    }
}

#[test]
fn a_doubt_is_refused_with_the_setting_that_decides_it() {
    let asked = |reader: &DagReader, text: &str| {
        let error = reader.parse(&Source::new("edges", text)).err()?;
        Some(error.settings()[0].name)
    };
    let mut sure = DagReader::default();
    (sure.weight, sure.exact_ids) = (Some("cost".into()), true);
    sure.ignored_columns = vec!["Closed".into(), "oneway".into()];
    for (text, setting) in [
        ("from,to,cost\na,build,1\nBuild,z,1", Some("exact_ids")),
        ("from,to,cost,oneway\na,b,1,no", Some("ignore_column")),
        ("from,to,cost,closed\na,b,1,soon", Some("ignore_column")),
        ("from,to,cost\na,#N/A,1", Some("exact_ids")),
        ("from,to,cost,Duration\na,b,1,1", Some("weight")),
        ("from,to,cost,owner\na,b,1,1", None),
    ] {
        assert_eq!(
            (asked(&DagReader::default(), text), asked(&sure, text)),
            (setting, None),
            "{text}"
        );
    }
}

#[test]
fn a_bad_cost_is_an_error_also_between_names_with_a_hash() {
    let table = Source::new("tasks", "from,to,days\n#1,#2,3\n#2,#3,5 d\n# a remark, of course\n");
    let error = DagReader::default().parse(&table).unwrap_err();
    assert!(error.to_string().contains("5 d"), "{error}");
}
