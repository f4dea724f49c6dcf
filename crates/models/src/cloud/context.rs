//! What reqsign needs of its host: variables, files, commands and cryptography. The last is that of our TLS.

use aws_lc_rs::signature::{RSA_PKCS1_SHA256, RSA_PSS_SHA256, RsaEncoding, RsaKeyPair};
use aws_lc_rs::{digest, hmac, rand};
use reqsign_command_execute_tokio::TokioCommandExecute;
use reqsign_core::crypto::CryptoProvider;
use reqsign_core::{Context, Error, FileRead, Result, StaticEnv};
use rustls_pki_types::PrivateKeyDer;
use rustls_pki_types::pem::PemObject;

use crate::Keys;

/// It cannot reach the network.
pub(super) fn of(keys: &Keys) -> Context {
    let envs = keys.trusted();
    let home_dir = ["HOME", "USERPROFILE"].into_iter().find_map(|name| envs.get(name)).map(Into::into);
    let context = Context::new().with_env(StaticEnv { home_dir, envs });
    context.with_file_read(Files).with_command_execute(TokioCommandExecute).with_crypto(AwsLc)
}

/// Reads without waiting, so that a profile's region is known before there is a runtime.
#[derive(Debug)]
struct Files;

impl FileRead for Files {
    async fn file_read(&self, path: &str) -> Result<Vec<u8>> {
        std::fs::read(path).map_err(|cause| Error::unexpected(format!("cannot read {path}")).with_source(cause))
    }
}

#[derive(Debug)]
struct AwsLc;

impl CryptoProvider for AwsLc {
    fn sha1(&self, input: &[u8]) -> Result<[u8; 20]> {
        array(digest::digest(&digest::SHA1_FOR_LEGACY_USE_ONLY, input))
    }

    fn sha256(&self, input: &[u8]) -> Result<[u8; 32]> {
        array(digest::digest(&digest::SHA256, input))
    }

    fn hmac_sha1(&self, key: &[u8], input: &[u8]) -> Result<[u8; 20]> {
        array(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, key), input))
    }

    fn hmac_sha256(&self, key: &[u8], input: &[u8]) -> Result<[u8; 32]> {
        array(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key), input))
    }

    fn rsa_pkcs1v15_sha256_sign(&self, private_key_pem: &[u8], message: &[u8]) -> Result<Vec<u8>> {
        sign(&RSA_PKCS1_SHA256, private_key_pem, message)
    }

    fn rsa_pss_sha256_sign(&self, private_key_pem: &[u8], message: &[u8]) -> Result<Vec<u8>> {
        sign(&RSA_PSS_SHA256, private_key_pem, message)
    }

    fn fill_random(&self, bytes: &mut [u8]) -> Result<()> {
        rand::fill(bytes).map_err(|_| Error::unexpected("the system gives no random numbers"))
    }
}

fn array<const N: usize>(bytes: impl AsRef<[u8]>) -> Result<[u8; N]> {
    Ok(bytes.as_ref().try_into().expect("a hash has its algorithm's length"))
}

fn sign(padding: &'static dyn RsaEncoding, private_key_pem: &[u8], message: &[u8]) -> Result<Vec<u8>> {
    let unusable = || Error::credential_invalid("the private key is not an RSA key in PEM form");
    let key = match PrivateKeyDer::from_pem_slice(private_key_pem).map_err(|_| unusable())? {
        PrivateKeyDer::Pkcs1(key) => RsaKeyPair::from_der(key.secret_pkcs1_der()),
        key => RsaKeyPair::from_pkcs8(key.secret_der()),
    };
    let key = key.map_err(|_| unusable())?;
    let mut signature = vec![0; key.public_modulus_len()];
    key.sign(padding, &rand::SystemRandom::new(), message, &mut signature).map_err(|_| unusable())?;
    Ok(signature)
}
