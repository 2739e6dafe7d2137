package dev.cadastre.app.rows;

class MysqlProbeIT extends MariadbProbeIT {
    @Override
    String url(String name) {
        return "jdbc:mariadb://" + DatabaseSamplerContract.setting("MYSQL_ADDRESS") + "/" + name + "?sslMode=trust";
    }
}
