FROM node:24-alpine
RUN mkdir /uploads && chown node /uploads
WORKDIR /app
COPY package.json .
RUN npm install --omit=dev
COPY --chown=node . .
USER node
CMD ["node", "server.js"]
