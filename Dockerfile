FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -ldflags=-s -o /image/hubbub ./cmd/hubbub
RUN mkdir -p /image/data /image/tmp /image/etc/ssl/certs && cp /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/

FROM scratch
COPY --from=build --chown=65532:65532 /image /
USER 65532:65532
ENV HUBBUB_LISTEN=:8080 HUBBUB_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=6s --start-period=30s CMD ["/hubbub", "health"]
ENTRYPOINT ["/hubbub"]
CMD ["serve"]
