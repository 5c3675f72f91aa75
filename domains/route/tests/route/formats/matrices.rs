//! Adjacency and distance matrices, and the lists of edges that resemble them.

use itertools::Itertools;
use oneloop_route::Format::{Edges, Json, Matrix, Table};
use oneloop_route::Reader;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{assert_reads, assert_reads_as, listed};
use crate::{assert_asks, assert_refused, parse};

#[test]
fn a_labelled_matrix_is_known_in_any_layout() {
    for text in [
        ",a,b,c\na,0,3,inf\nb,3,0,4\nc,inf,4,0\n",
        "Distances in km\n\nfrom;a;b;c\na;-;3,0;\nb;3;-;4\nc;;4;-\nAs of May\n",
        "   a  b  c\na  0  3  0\nb  3  0  4\nc  0  4  0\n",
        "\tc\ta\tb\nb\t4\t3\tX\na\tNA\tX\t3\nc\tX\tNA\t4\n",
        "km,a,b,c\na,0,,\nb,3,0,\nc,-1,4,0\n",
        "km,a,b,c\na,,3,0\nb,,,4\nc,,,\n",
        "a b c\na 0 3 0\nb 0 4\nc 0\n",
        ",a,b\nb,3,\nc,0,4\n",
        ",b,c\na,3,0\nb,,4\n",
        "a,b,c\n0,3,0\n3,0,4\n0,4,0\n",
        "3\na 0 3 0\nb 3 0 4\nc 0 4 0\n",
        "a 0\nb 3 0\nc 0 4 0\n",
        ",a,b,c,Total\na,0,3,0,3\nb,3,0,4,7\nc,0,4,0,4\nTotal,3,7,4,14\n",
    ] {
        assert_reads(Table, text, "ab3 ba3 bc4 cb4");
    }
    assert_reads(Table, ",u,v,w\nu,0,1,0\nv,0,0,2\nw,3,0,0\n", "uv1 vw2 wu3");
    assert_reads(Table, ",0,1,2\n0,0,1,0\n1,0,0,2\n2,3,0,0\n", "011 122 203");
    assert_reads(Table, ",V1,V2,V3\n1,0,1,0\n2,0,0,2\n3,3,0,0\n", "121 232 313");
    assert_refused(
        parse(&Reader::new(), Table, ",a,b,x\na,0,1,0\nb,0,0,2\nc,3,0,0\n"),
        "column `x` where",
    );
}

#[test]
fn a_bare_matrix_numbers_its_nodes_from_zero() {
    for (format, text) in [
        (Table, "0 5 0 0\n5 0 6 0\n0 6 0 7\n0 0 7 0\n"),
        (Table, "# four towns\n4\n0,5,,\n5,0,6,\n,6,0,7\n,,7,0\n"),
        (Table, "0,5,inf,inf\n5,0,6,inf\ninf,6,0,7\ninf,inf,7,0\n"),
        (Table, "0\n5 0\n0 6 0\n0 0 7 0\n"),
        (Table, "0 5 0 0\n0 6 0\n0 7\n0\n"),
        (Table, "0,1,2,3\n0,5,0,0\n5,0,6,0\n0,6,0,7\n0,0,7,0\n"),
        (Table, "[[0. 5. 0. 0.]\n [5. 0. 6. 0.]\n [0. 6. 0. 7.]\n [0. 0. 7. 0.]]"),
        (Json, "[[0,5,null,0],[5,0,6,0],[null,6,0,7],[0,0,7,0]]"),
        (Matrix, "5\n0 6\n0 0 7\n"),
        (Matrix, "5 0 0\n6 0\n7\n"),
        (Matrix, ",5,0,0\n,,6,0\n,,,7\n,,,\n"),
    ] {
        assert_reads(format, text, "015 105 126 216 237 327");
    }
    assert_reads(Matrix, "0,1\n2,0\n", "011 102");
    assert_reads(Matrix, ",x,y\na,1,2\n", "ax1 ay2");
}

#[test]
fn a_list_of_edges_stays_one_unless_it_has_the_signs_of_a_matrix() {
    let directed = Reader::new().directed();
    for (text, expected) in [
        ("0,1,2\n1,2,5\n2,3,7\n", "012 125 237"),
        ("1,2,4\n2,3,5\n1,3,7\n", "124 137 235"),
        ("from,to,cost\n0,1,1\n1,0,1\n1,2,0\n", "011 101 120"),
        ("a,b,1\nb,c,2\nc,a,3\n", "ab1 bc2 ca3"),
        ("a,1,2\n1,2,3\n2,b,4\n", "123 2b4 a12"),
    ] {
        assert_reads_as(&directed, Table, text, expected);
    }
    let either = "0,1,9\n1,0,2\n9,2,0\n";
    assert_asks(parse(&directed, Table, either), "format=edges");
    assert_reads_as(&directed, Edges, either, "019 102 920");
    assert_asks(parse(&directed, Table, "1 2 4 9\n2 3 5 9\n1 3 7 9\n3 4 1 9\n"), "format=matrix");
}

#[test]
fn no_short_list_of_edges_is_taken_for_a_matrix() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut asked = Vec::new();
    for round in 0..3000 {
        let ids = [["a", "b", "c", "d"], ["0", "1", "2", "3"]][round % 2];
        let mut edge = |_| {
            let [from, to] = [(); 2].map(|()| ids[random.random_range(0..ids.len())]);
            [from, to, ["0", "1", "2", "2.5"][random.random_range(0..4)]]
        };
        let edges = (0..=round % 7).map(&mut edge).collect_vec();
        let header = (round % 5 < 2).then_some(["from", "to", "cost"]);
        let separator = [",", " ", "\t"][round % 3];
        let text = header.iter().chain(&edges).map(|row| row.join(separator)).join("\n");
        let expected = edges.iter().map(|edge| edge.concat()).sorted().join(" ");
        match parse(&Reader::new().directed(), Table, &text) {
            Ok(network) => assert_eq!(listed(&network), expected, "{text}"),
            question => asked.push(question),
        }
    }
    assert!(asked.len() < 30, "{}", asked.len());
    for question in asked {
        assert_asks(question, "format=edges");
    }
}

#[test]
fn where_gaps_are_marked_zero_is_a_cost() {
    for gap in ["inf", "-1"] {
        assert_reads(Matrix, &format!("0,0,1\n{gap},0,1\n1,{gap},0\n"), "010 021 121 201");
    }
    assert_reads(Matrix, "0,NaN,1\n2,0,nan\n1,nan,0\n", "021 102 201");
}

#[test]
fn what_a_matrix_leaves_open_is_asked() {
    let reader = Reader::new;
    for (text, setting, told, expected) in [
        ("0,1,2\n0,0,3\n0,0,0\n", "undirected", reader().directed(), "011 022 123"),
        ("0,1,\n,0,3\n,,0\n", "directed", reader().undirected(), "011 101 123 213"),
        (",9,4\n9,,\n4,,\n", "no_header", reader().without_header(), "019 024 109 204"),
        ("0,9999\n1,0\n", "no_edge=9999", reader().with_no_edge(9999.0).directed(), "101"),
        ("0,9999\n1,0\n", "no_edge=0", reader().with_no_edge(0.0), "019999 101"),
        (
            "0,1,2,3\n1,0,5,0\n2,5,0,0\n3,0,0,0\n",
            "no_header",
            reader().without_header(),
            "011 022 033 101 125 202 215 303",
        ),
    ] {
        assert_asks(parse(&reader(), Matrix, text), setting);
        assert_reads_as(&told, Matrix, text, expected);
    }
    assert_reads(Table, "id,1,2,3\n1,0,5,0\n2,5,0,0\n3,0,0,0\n", "125 215");
}

#[test]
fn faults_are_named() {
    for (format, text, words) in [
        (Table, ",a,b,c\na,0,1,-2\nb,1,0,2\nc,1,2,0\n", "for no edge, write 0, -1, inf or nothing"),
        (Table, ",a,b,c\na,0,1,4\nb,1,0,far\nc,1,2,0\n", "file:3: `far` is not a plain number"),
        (Table, "a b c\na 0 1 4\nb 1 0\nc 1 2 0\n", "file:3: this row should have 3 values"),
        (Table, "km,x,y\na,1,2\nb,3,4\n", "does not name the two ends"),
        (Matrix, "0,1,2\n1,0,3\n", "this is no matrix"),
    ] {
        assert_refused(parse(&Reader::new(), format, text), words);
    }
}
