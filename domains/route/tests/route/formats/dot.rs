//! DOT means what it means to Graphviz.

use oneloop_route::Format::Dot;
use oneloop_route::Reader;

use super::assert_reads;
use crate::{assert_refused, parse};

#[test]
fn every_way_to_name_an_edge_is_read() {
    for (body, expected) in [
        ("{a b} -> c", "ac2 bc2"),
        ("a, b -> c, d", "ac2 ad2 bc2 bd2"),
        ("a:out:e -> b:\"in 1\" -> c:w", "ab2 bc2"),
        ("\"a\" + /* and */ \"b\" -> <c<i>d</i>>", "abc<i>d</i>2"),
        ("a -> subgraph s { b -> c }", "ab2 ac2 bc2"),
        ("a->b[weight=1e-1][color=red;];-1->.5", "-1.52 ab0.1"),
        ("rankdir=LR; GRAPH [label=\"a \\\" ]\"]\n# a -> z\na -> b [dir=both]", "ab2 ba2"),
    ] {
        assert_reads(Dot, &format!("digraph G {{ edge [weight=2] {body} }}"), expected);
    }
}

#[test]
fn a_strict_graph_has_one_edge_between_two_nodes() {
    for (text, expected) in [
        ("strict digraph { a -> b [weight=1]; a -> b [weight=9]; b -> a [weight=3] }", "ab9 ba3"),
        ("strict graph { a -- b [weight=1]; b -- a [weight=9] }", "ab9 ba9"),
        ("strict digraph { a -> b [weight=4]; edge [weight=1]; a -> b }", "ab4"),
        ("digraph { a -> b [weight=1]; a -> b [weight=9] }", "ab1 ab9"),
        ("digraph { a -> b [weight=1, key=k]; a -> b [weight=9, key=k] }", "ab9"),
    ] {
        assert_reads(Dot, text, expected);
    }
}

#[test]
fn a_subgraph_that_is_opened_again_has_its_defaults_and_its_nodes() {
    let text = "digraph { edge [weight=1]; subgraph s { edge [weight=5]; a }
        subgraph t { b -> a } subgraph s { c -> d } e -> subgraph s {} }";
    assert_reads(Dot, text, "ba1 cd5 ea1 ec1 ed1");
}

#[test]
fn what_graphviz_would_not_take_is_refused() {
    assert_reads(Dot, "digraph { a -> b [color=red] }", "ab1");
    assert_refused(
        parse(&Reader::new(), Dot, "digraph { a -- b [weight=1] }"),
        "`--` does not belong",
    );
    assert_refused(parse(&Reader::new(), Dot, "digraph { a -> b [dir=up] }"), "no known direction");
}

#[test]
fn faults_are_named_with_their_line() {
    let group = (0..3000).fold(String::new(), |group, node| group + " " + &node.to_string());
    for (text, words) in [
        ("graph {\na -- \"b\n}", "file:2: what `\"` opens is never closed"),
        ("graph {\n\na -- }", "file:3: this is not valid DOT: a name should come before `}`"),
        ("graph { a -- b", "`}` should come before the end"),
        ("graph { Stoke-on-Trent }", "`-` belongs within quotes"),
        ("graph { a } graph { b }", "one graph to a file"),
        ("graph { a -- b [label=\"5 km\"] }", "say which weight"),
        (&format!("graph {{ {{{group}}} -- {{{group}}} }}"), "past the limit of 128 MiB"),
    ] {
        assert_refused(parse(&Reader::new(), Dot, text), words);
    }
}
