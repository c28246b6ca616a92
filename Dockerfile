# Any image with Node.js, npm, a shell and coreutils.
ARG BASE=node:22-slim

FROM $BASE AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM $BASE
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN install -d -o 1000 -g 1000 /data
# The `node` account of the default base, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
ENV NODE_ENV=production
VOLUME /data
EXPOSE 4600
ENTRYPOINT ["node", "/app/dist/cli.js"]
CMD ["serve", "--config", "/etc/fleetform/fleetform.yaml", "--host", "0.0.0.0", "--data", "/data"]
