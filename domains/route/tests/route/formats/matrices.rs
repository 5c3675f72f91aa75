//! Adjacency and distance matrices, and the lists of edges that resemble them.

use itertools::Itertools;
use oneloop_route::Format::{Json, Matrix, Table};
use oneloop_route::Reader;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{assert_reads, listed};
use crate::{assert_refused, parse};

#[test]
fn a_labelled_matrix_is_known_in_any_layout() {
    for text in [
        ",a,b,c\na,0,3,inf\nb,3,0,4\nc,inf,4,0\n",
        "Distances in km\n\nfrom;a;b;c\na;-;3,0;\nb;3;-;4\nc;;4;-\nAs of May\n",
        "   a  b  c\na  0  3  0\nb  3  0  4\nc  0  4  0\n",
        "\tc\ta\tb\nb\t4\t3\tX\na\tNA\tX\t3\nc\tX\tNA\t4\n",
        "km,a,b,c\na,0,,\nb,3,0,\nc,inf,4,0\n",
        "km,a,b,c\na,,3,0\nb,,,4\nc,,,\n",
        "a b c\na 0 3 0\nb 0 4\nc 0\n",
        ",a,b\nb,3,\nc,0,4\n",
        ",b,c\na,3,0\nb,,4\n",
        "a,b,c\n0,3,0\n3,0,4\n0,4,0\n",
        "3\na 0 3 0\nb 3 0 4\nc 0 4 0\n",
        "a 0\nb 3 0\nc 0 4 0\n",
        ",a,b,c,Total\na,0,3,0,3\nb,3,0,4,7\nc,0,4,0,4\nTotal,3,7,4,14\n",
    ] {
        assert_reads(Table, text, "ab3 ba3 bc4 cb4", "");
    }
    assert_reads(Table, ",u,v,w\nu,0,1,0\nv,0,0,2\nw,3,0,0\n", "uv1 vw2 wu3", "");
    assert_reads(Table, ",0,1,2\n0,0,1,0\n1,0,0,2\n2,3,0,0\n", "011 122 203", "");
    assert_reads(Table, ",V1,V2,V3\na,0,1,0\nb,0,0,2\nc,3,0,0\n", "ab1 bc2 ca3", "other labels");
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
        assert_reads(format, text, "015 105 126 216 237 327", "");
    }
    assert_reads(Matrix, "0,1\n2,0\n", "011 102", "");
    assert_reads(Matrix, ",x,y\na,1,2\n", "ax1 ay2", "");
}

#[test]
fn what_could_be_a_list_of_edges_stays_one() {
    assert_reads(Table, "0,1,9\n1,0,2\n9,2,0\n", "019 102 920", "--format matrix");
    assert_reads(Table, "0,1,2\n1,2,5\n2,3,7\n", "012 125 237", "");
    assert_reads(Table, "1,2,4\n2,3,5\n1,3,7\n", "124 137 235", "");
    assert_reads(
        Table,
        "1 2 4 9\n2 3 5 9\n1 3 7 9\n3 4 1 9\n",
        "124 137 235 341",
        "--format matrix",
    );
    assert_reads(Table, "from,to,cost\n0,1,1\n1,0,1\n1,2,0\n", "011 101 120", "");
    assert_reads(Table, "a,b,1\nb,c,2\nc,a,3\n", "ab1 bc2 ca3", "");
    assert_reads(Table, "a,1,2\n1,2,3\n2,b,4\n", "123 2b4 a12", "");
}

#[test]
fn no_short_list_of_edges_is_taken_for_a_matrix() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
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
        assert_eq!(listed(&parse(&Reader::new(), Table, &text).unwrap()), expected, "{text}");
    }
}

#[test]
fn a_guess_is_told() {
    assert_reads(Matrix, "0,1,2\n0,0,3\n0,0,0\n", "011 022 123", "give --undirected");
    assert_reads(Matrix, "0,1,\n,0,3\n,,0\n", "011 101 123 213", "go both ways");
    assert_reads(Table, ",a,b\na,0,0\nb,0,0\n", "", "has no edges");
    assert_reads(Matrix, ",9,4\n9,,\n4,,\n", "019 024 109 204", "if they are labels");
    assert_reads(Matrix, "0,9999\n1,0\n", "019999 101", "9999 is read as a cost");
    assert_reads(Matrix, "0,0,1\ninf,0,1\n1,0,0\n", "021 121 201", "0 is read as no edge");
}

#[test]
fn a_first_row_that_may_count_nodes_and_edges_is_told() {
    let is_told = |text| {
        let network = parse(&Reader::new(), Table, text).unwrap();
        network.warnings.iter().any(|warning| warning.contains("counts the nodes and the edges"))
    };
    assert!(is_told("3 2\n1 2\n2 3\n"));
    assert!(!is_told("3 1\n1 2\n2 3\n"));
}

#[test]
fn faults_are_named() {
    for (format, text, words) in [
        (Table, ",a,b,c\na,0,1,-1\nb,1,0,2\nc,1,2,0\n", "for no edge, write 0, inf or nothing"),
        (Table, ",a,b,c\na,0,1,4\nb,1,0,far\nc,1,2,0\n", "file:3: `far` is not a plain number"),
        (Table, "a b c\na 0 1 4\nb 1 0\nc 1 2 0\n", "file:3: this row should have 3 values"),
        (Table, "km,x,y\na,1,2\nb,3,4\n", "--format matrix"),
        (Matrix, "0,1,2\n1,0,3\n", "this is no matrix"),
    ] {
        assert_refused(parse(&Reader::new(), format, text), words);
    }
}
