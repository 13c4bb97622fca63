"""A certificate authority of the tests' own, for servers on loopback."""

import ssl

import trustme


class Authority:
    def __init__(self, folder):
        self._ca = trustme.CA()
        self.root = folder / "root.pem"
        self._ca.cert_pem.write_to_path(self.root)

    def key_and_certificate(self, name="127.0.0.1"):
        path = self.root.with_name(f"{name}.pem")
        self._ca.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(path)
        return path

    def server_context(self, name="127.0.0.1"):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.key_and_certificate(name))
        return context
