# docker compose up                               one server
# docker compose --profile replicas up haproxy    three behind HAProxy
# Everything is published on loopback. docs/deploy.md says how to open it up.
x-server: &server
  build:
    context: .
    dockerfile: server/deploy/Dockerfile
  # Each is passed on if it is set where compose runs.
  environment: &variables
    SPRAWL_SEED:
    SPRAWL_PRESET:
    SPRAWL_RECIPE:
    SPRAWL_EXPECT_WORLD:
    SPRAWL_THREADS:
    SPRAWL_CACHE_MB:
    SPRAWL_ORIGINS:
    SPRAWL_ADMIN_TOKEN:
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  restart: unless-stopped

x-replica: &replica
  <<: *server
  profiles: [replicas]
  networks: [replicas]
  environment:
    <<: *variables
    SPRAWL_PROXIES: &proxy 10.74.20.2

# The replicas trust one address, which lies outside the range that other containers get.
networks:
  replicas:
    ipam:
      config: [{subnet: 10.74.20.0/24, ip_range: 10.74.20.128/25}]

services:
  server:
    <<: *server
    ports: ["127.0.0.1:7420:7420", "127.0.0.1:7421:7421", "127.0.0.1:7422:7422"]

  haproxy:
    profiles: [replicas]
    image: haproxy:2.8
    depends_on: [replica-1, replica-2, replica-3]
    networks: {replicas: {ipv4_address: *proxy}}
    environment:
      FOLLOW_DNS: "1"
      PATH_PREFIX:
      CERTIFICATE: # a path in the container, so add a volume for it
    volumes: ["./server/deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    ports: ["127.0.0.1:7430:7420", "127.0.0.1:7432:7422"]
    ulimits:
      nofile: 65536
    restart: unless-stopped

  replica-1:
    <<: *replica
    ports: ["127.0.0.1:7441:7421"]

  replica-2:
    <<: *replica
    ports: ["127.0.0.1:7442:7421"]

  replica-3:
    <<: *replica
    ports: ["127.0.0.1:7443:7421"]
