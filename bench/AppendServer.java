import dev.cadastre.app.server.ingest.GroupCommit;
import io.javalin.Javalin;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;

/**
 * The baseline for ingest. It appends each body, unread, to one table of a SQLite file, with the store's settings and
 * the server's own HTTP library and group commit.
 */
public final class AppendServer {
    public static void main(String[] arguments) throws SQLException {
        Connection store = DriverManager.getConnection("jdbc:sqlite:" + arguments[0]);
        try (Statement statement = store.createStatement()) {
            statement.execute("pragma journal_mode = wal");
            statement.execute("pragma synchronous = full");
            statement.execute("pragma wal_autocheckpoint = 10000");
            statement.execute("pragma secure_delete = true");
            statement.execute("create table bodies (id integer primary key, body blob not null)");
        }
        store.setAutoCommit(false);
        PreparedStatement insert = store.prepareStatement("insert into bodies (body) values (?)");
        GroupCommit<byte[]> commits = new GroupCommit<>(bodies -> append(bodies, insert), Duration.ofSeconds(4));
        Javalin server = Javalin.create(config -> config.routes.post("/api/v1/lineage", request -> {
                    request.status(commits.write(List.of(request.bodyAsBytes())).isEmpty() ? 200 : 503);
                }))
                .start("127.0.0.1", 0);
        System.out.println("{\"port\": " + server.port() + "}");
    }

    private static void append(List<byte[]> bodies, PreparedStatement insert) {
        try {
            for (byte[] body : bodies) {
                insert.setBytes(1, body);
                insert.executeUpdate();
            }
            insert.getConnection().commit();
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
