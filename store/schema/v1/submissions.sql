-- What a rankings server has answered. A ranked win with no row here is waiting to be sent.
CREATE TABLE submissions (
    server TEXT NOT NULL,
    account TEXT NOT NULL,
    game TEXT NOT NULL,
    refusal TEXT,  -- the server's reason; NULL if it accepted the game
    PRIMARY KEY (server, account, game)
);
