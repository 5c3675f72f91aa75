//! The protocol buffers of the format, with only the fields that roads need. A list of `sint64`
//! holds the differences from each item to the next.

#[derive(prost::Message)]
#[prost(skip_debug)]
pub(super) struct BlobHeader {
    #[prost(string, tag = "1")]
    pub(super) kind: String,
    #[prost(int32, tag = "3")]
    pub(super) size: i32,
}

/// A block, packed in one of these ways.
#[derive(prost::Message)]
#[prost(skip_debug)]
pub(super) struct Blob {
    #[prost(bytes = "vec", optional, tag = "1")]
    pub(super) raw: Option<Vec<u8>>,
    #[prost(bytes = "vec", optional, tag = "3")]
    pub(super) zlib: Option<Vec<u8>>,
    #[prost(bytes = "vec", optional, tag = "4")]
    pub(super) lzma: Option<Vec<u8>>,
    #[prost(bytes = "vec", optional, tag = "5")]
    pub(super) bzip2: Option<Vec<u8>>,
    #[prost(bytes = "vec", optional, tag = "6")]
    pub(super) lz4: Option<Vec<u8>>,
    #[prost(bytes = "vec", optional, tag = "7")]
    pub(super) zstd: Option<Vec<u8>>,
}

#[derive(prost::Message)]
#[prost(skip_debug)]
pub(super) struct HeaderBlock {
    #[prost(string, repeated, tag = "4")]
    pub(super) required_features: Vec<String>,
}

/// Its groups stay bytes, so that each pass decodes only what it wants of them.
#[derive(prost::Message)]
#[prost(skip_debug)]
pub(super) struct PrimitiveBlock {
    #[prost(message, optional, tag = "1")]
    pub(super) strings: Option<StringTable>,
    #[prost(bytes = "vec", repeated, tag = "2")]
    pub(super) groups: Vec<Vec<u8>>,
    #[prost(int32, optional, tag = "17")]
    pub(super) granularity: Option<i32>,
    #[prost(int64, tag = "19")]
    pub(super) lat_offset: i64,
    #[prost(int64, tag = "20")]
    pub(super) lon_offset: i64,
}

#[derive(prost::Message)]
#[prost(skip_debug)]
pub(super) struct StringTable {
    #[prost(bytes = "vec", repeated, tag = "1")]
    pub(super) items: Vec<Vec<u8>>,
}

#[derive(prost::Message)]
#[prost(skip_debug)]
pub(super) struct NodeGroup {
    #[prost(message, repeated, tag = "1")]
    pub(super) nodes: Vec<Node>,
    #[prost(message, optional, tag = "2")]
    pub(super) dense: Option<DenseNodes>,
}

#[derive(prost::Message)]
#[prost(skip_debug)]
pub(super) struct WayGroup {
    #[prost(message, repeated, tag = "3")]
    pub(super) ways: Vec<Way>,
    #[prost(message, repeated, tag = "4")]
    pub(super) relations: Vec<Relation>,
}

#[derive(prost::Message)]
#[prost(skip_debug)]
pub(super) struct Info {
    #[prost(int32, tag = "1")]
    pub(super) version: i32,
    #[prost(bool, optional, tag = "6")]
    pub(super) visible: Option<bool>,
}

#[derive(prost::Message)]
#[prost(skip_debug)]
pub(super) struct DenseInfo {
    #[prost(int32, repeated, tag = "1")]
    pub(super) versions: Vec<i32>,
    #[prost(bool, repeated, tag = "6")]
    pub(super) visible: Vec<bool>,
}

#[derive(prost::Message)]
#[prost(skip_debug)]
pub(super) struct Node {
    #[prost(sint64, tag = "1")]
    pub(super) id: i64,
    #[prost(uint32, repeated, tag = "2")]
    pub(super) keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub(super) values: Vec<u32>,
    #[prost(message, optional, tag = "4")]
    pub(super) info: Option<Info>,
    #[prost(sint64, tag = "8")]
    pub(super) lat: i64,
    #[prost(sint64, tag = "9")]
    pub(super) lon: i64,
}

/// In `tags`, each node has keys and values in turn, and then a zero.
#[derive(prost::Message)]
#[prost(skip_debug)]
pub(super) struct DenseNodes {
    #[prost(sint64, repeated, tag = "1")]
    pub(super) ids: Vec<i64>,
    #[prost(message, optional, tag = "5")]
    pub(super) info: Option<DenseInfo>,
    #[prost(sint64, repeated, tag = "8")]
    pub(super) lats: Vec<i64>,
    #[prost(sint64, repeated, tag = "9")]
    pub(super) lons: Vec<i64>,
    #[prost(uint32, repeated, tag = "10")]
    pub(super) tags: Vec<u32>,
}

#[derive(prost::Message)]
#[prost(skip_debug)]
pub(super) struct Way {
    #[prost(int64, tag = "1")]
    pub(super) id: i64,
    #[prost(uint32, repeated, tag = "2")]
    pub(super) keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub(super) values: Vec<u32>,
    #[prost(message, optional, tag = "4")]
    pub(super) info: Option<Info>,
    #[prost(sint64, repeated, tag = "8")]
    pub(super) nodes: Vec<i64>,
    #[prost(sint64, repeated, tag = "9")]
    pub(super) lats: Vec<i64>,
    #[prost(sint64, repeated, tag = "10")]
    pub(super) lons: Vec<i64>,
}

#[derive(prost::Message)]
#[prost(skip_debug)]
pub(super) struct Relation {
    #[prost(int64, tag = "1")]
    pub(super) id: i64,
    #[prost(uint32, repeated, tag = "2")]
    pub(super) keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub(super) values: Vec<u32>,
    #[prost(message, optional, tag = "4")]
    pub(super) info: Option<Info>,
    #[prost(uint32, repeated, tag = "8")]
    pub(super) roles: Vec<u32>,
    #[prost(sint64, repeated, tag = "9")]
    pub(super) members: Vec<i64>,
    #[prost(int32, repeated, tag = "10")]
    pub(super) kinds: Vec<i32>,
}
