"""Telling a refused certificate from a lost connection, for any HTTP client."""

import ssl


def certificate_advice(error: BaseException | None) -> str | None:
    """Return what to do, if a certificate is what lies behind a failed download."""
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    if error is None:
        return None
    return (
        "The server answered, but its certificate could not be verified. On macOS, "
        "run Python's Install Certificates.command; on a managed network, set "
        "SSL_CERT_FILE to its certificate"
    )
