// Not even an Owner may delete a secret, so a refusal is the usual case and must not hold up a teardown.
import { az, main } from "../../../scripts/main";

main((env) => {
  try {
    az(["keyvault", "secret", "delete"], { "--vault-name": "VAULT", "--name": "SECRET" }, env);
  } catch (error) {
    console.error(
      `The secret ${String(env.SECRET)} stays in the vault ${String(env.VAULT)}; delete it by hand. ${String(error)}`,
    );
  }
});
