import { hydrateRoot } from "react-dom/client";
import { Daily } from "./daily.js";

const root = document.getElementById("root");
if (root?.dataset.props) hydrateRoot(root, <Daily {...JSON.parse(root.dataset.props)} />);
