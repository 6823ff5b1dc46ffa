# From the repository's root: docker build -f server/deploy/Dockerfile -t sprawl-server .
FROM debian:12-slim AS build
WORKDIR /sprawl
COPY .ci/packages .ci/
RUN .ci/packages web
COPY . .
RUN make web && strip build/sprawl-server

FROM debian:12-slim
RUN apt-get update && apt-get install -y --no-install-recommends \
    libuv1 libstb0 libcjson1 libzstd1 libxxhash0 libmicrohttpd12 libpng16-16 libwslay1 \
    libnettle8 libassimp5 && rm -rf /var/lib/apt/lists/*
COPY --from=build /sprawl/build/sprawl-server /usr/local/bin/sprawl-server
COPY --from=build /usr/share/doc/libjs-leaflet/copyright /usr/share/doc/leaflet-copyright
COPY --from=build /sprawl/build/wasm/licences.txt /usr/share/doc/browser-client-copyright
USER 65534:65534
ENV SPRAWL_LISTEN=0.0.0.0:7420 SPRAWL_ADMIN=0.0.0.0:7421 SPRAWL_HTTP=0.0.0.0:7422
EXPOSE 7420 7421 7422
HEALTHCHECK --interval=10s CMD ["bash", "-c", \
    "exec 3<>/dev/tcp/127.0.0.1/7422 && printf 'GET /healthz HTTP/1.0\\r\\n\\r\\n' >&3 && grep -q '^HTTP/1.. 200' <&3"]
ENTRYPOINT ["/usr/local/bin/sprawl-server"]
