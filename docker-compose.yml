# Set NEO4J_PASSWORD and NAMESAKES_TOKEN, for example in a file named .env. See docs/service.md.
services:
  neo4j:
    image: neo4j:2026.10.2-community
    restart: unless-stopped
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 or more characters without a slash}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_db_query_default__language: CYPHER_5
      NEO4J_server_memory_heap_max__size: 2G
      NEO4J_server_memory_pagecache_size: 2G
    volumes:
      - neo4j-data:/data
      - neo4j-logs:/logs
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://localhost:7474"]
      interval: 5s
      start_period: 2m

  namesakes:
    build: .
    init: true
    restart: unless-stopped
    depends_on:
      neo4j:
        condition: service_healthy
    ports:
      - 127.0.0.1:8765:8765
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD}
      NAMESAKES_TOKEN: ${NAMESAKES_TOKEN:?Set NAMESAKES_TOKEN to 16 or more characters}
    volumes:
      - namesakes-data:/data

volumes:
  neo4j-data:
  neo4j-logs:
  namesakes-data:
