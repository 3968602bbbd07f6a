FROM rust:1-slim AS build
WORKDIR /src
COPY . .
RUN sh build.sh

FROM scratch
COPY --from=build /src/rusty /rusty
CMD ["/rusty"]
