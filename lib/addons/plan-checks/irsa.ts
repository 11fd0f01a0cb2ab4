import { Expr } from "../../core/expr";
import { definePlanChecks, failIf } from "../../preflight/plan-check";
import { RecordedAddon } from "../history";
import { AddonPlanSubject } from "../plan-subject";

export const IRSA_ROLE_REMOVED = "addon-irsa-role-removed";

export interface IrsaSubject extends AddonPlanSubject {
  /** Which IAM role the add-on has, or "". */
  readonly role: string;
  usesIrsa(): boolean;
}

// It is a postcondition of the add-on's history.
export const IRSA_CHECKS = definePlanChecks<IrsaSubject>([
  {
    id: IRSA_ROLE_REMOVED,
    summary: "An add-on that gives up the IAM role that it has through IRSA, which the AWS provider cannot remove.",
    awsError: "Cross-account pass role is not allowed",
    when: "always",
    applies: (addon) => !addon.usesIrsa(),
    check({ role, name, cluster }) {
      const recorded = Expr.reference<RecordedAddon>("self.input").get("irsa_role");
      return failIf(Expr.of(["", role]).contains(recorded).not(), {
        message: `The add-on had an IAM role through IRSA, and its options now give it ${role ? "another role" : "no role"}. The AWS provider cannot remove an IRSA role from an add-on, so its service account would go on naming the old one, and its pods could lose their IAM permissions.`,
        fix: `Undo the edit. To make it on purpose, run "aws eks update-addon --cluster-name ${cluster._settings.name} --addon-name ${name}", which removes the role, and acknowledge this rule for one apply.`,
      });
    },
  },
]);
