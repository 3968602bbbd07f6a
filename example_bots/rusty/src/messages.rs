//! The fields of `arena.proto` that this bot uses. Protobuf passes over the others.

#[derive(prost::Message)]
pub struct BotMessage {
    #[prost(message, optional, tag = "1")]
    pub hello: Option<Hello>,
    #[prost(message, repeated, tag = "2")]
    pub answers: Vec<Answer>,
    #[prost(bool, tag = "3")]
    pub synced: bool,
}

#[derive(prost::Message)]
pub struct Hello {
    #[prost(uint32, tag = "1")]
    pub protocol_version: u32,
}

#[derive(prost::Message)]
pub struct Answer {
    #[prost(uint64, tag = "1")]
    pub turn: u64,
    #[prost(uint32, tag = "2")]
    pub r#move: u32,
}

#[derive(prost::Message)]
pub struct RefereeMessage {
    #[prost(message, repeated, tag = "4")]
    pub turns: Vec<Turn>,
    #[prost(bool, tag = "5")]
    pub sync: bool,
}

#[derive(prost::Message)]
pub struct Turn {
    #[prost(uint64, tag = "1")]
    pub id: u64,
    #[prost(bytes = "vec", tag = "4")]
    pub hand: Vec<u8>,
    #[prost(bytes = "vec", tag = "8")]
    pub legal: Vec<u8>,
}
