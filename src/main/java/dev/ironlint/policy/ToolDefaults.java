package dev.ironlint.policy;

import java.util.List;
import java.util.Set;

/**
 * What `uses: NAME` gives a check unless the policy says otherwise.
 *
 * @param canFix whether the tool can repair layout
 */
public record ToolDefaults(
    List<String> files, Set<Event> events, Set<String> deferredRules, boolean canFix) {}
