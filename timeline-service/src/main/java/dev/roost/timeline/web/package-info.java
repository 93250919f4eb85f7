/** The web server: routes on Netty's event loops, which never block. */
@NullMarked
package dev.roost.timeline.web;

import org.jspecify.annotations.NullMarked;
