//! A whole bot with no SDK: dial the referee, say hello, and answer each batch of turns.

mod messages;
mod strategy;

use std::error::Error;

use tokio::sync::mpsc;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Request, Streaming, client::Grpc, transport::Endpoint};
use tonic_prost::ProstCodec;

use messages::{Answer, BotMessage, Hello, RefereeMessage};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let address = std::env::var("ARENA_REFEREE")
        .map_err(|_| "ARENA_REFEREE is not set. Start this bot with `arena match`.")?;
    let mut referee = Grpc::new(Endpoint::from_shared(address)?.connect().await?);

    // The greeting is queued before the call, because the referee may send nothing until it has it.
    let (outbox, outgoing) = mpsc::unbounded_channel();
    outbox.send(BotMessage {
        hello: Some(Hello {
            protocol_version: 1,
        }),
        ..Default::default()
    })?;
    referee.ready().await?;
    let request = Request::new(UnboundedReceiverStream::new(outgoing));
    let call = referee.streaming(
        request,
        "/arena.v1.Referee/Play".parse()?,
        ProstCodec::default(),
    );
    let mut inbox: Streaming<RefereeMessage> = call.await?.into_inner();

    while let Some(message) = inbox.message().await? {
        if message.sync || !message.turns.is_empty() {
            outbox.send(reply(&message))?;
        }
    }
    Ok(())
}

fn reply(message: &RefereeMessage) -> BotMessage {
    let answers = message.turns.iter().map(|turn| Answer {
        turn: turn.id,
        r#move: strategy::choose(turn),
    });
    BotMessage {
        hello: None,
        answers: answers.collect(),
        synced: message.sync,
    }
}
