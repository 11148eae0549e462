# The query-only server, over a store that is mounted at /data. See docs/http-server.md.
FROM node:24-slim AS build
WORKDIR /build
COPY . .
RUN npm ci --ignore-scripts && npm pack
RUN npm install --global --ignore-scripts --prefix installed ./coursepack-mcp-*.tgz

FROM node:24-slim
COPY --from=build /build/installed /opt/coursepack
USER node
ENV COURSEPACK_HOME=/data
EXPOSE 8765
ENTRYPOINT ["/opt/coursepack/bin/coursepack", "serve", "--http", "--host", "0.0.0.0"]
