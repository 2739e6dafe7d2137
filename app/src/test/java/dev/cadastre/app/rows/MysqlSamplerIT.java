package dev.cadastre.app.rows;

class MysqlSamplerIT extends MariadbSamplerIT {
    @Override
    String server() {
        return "jdbc:mariadb://" + setting("MYSQL_ADDRESS") + "/";
    }

    @Override
    String options() {
        return "?sslMode=trust";
    }
}
